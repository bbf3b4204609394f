//! `cubecade export`: writes the embedded shaders and assets out, for editing.

use std::io::Write;
use std::path::Path;

use super::printed;
use crate::files::Root;
use crate::games::kit::Cabinet;
use crate::problem::Problem;

pub(super) fn export(folder: &Path, games: &[Cabinet]) -> Result<(), Problem> {
    let ((written, edited), folder) = (Root::export(folder, games)?, folder.display());
    printed(writeln!(
        std::io::stdout(),
        "Wrote {written} files to {folder}, and left {edited} that you have changed.\nTo play with them, add --root and that folder."
    ))
}
