//! `cubecade export`: writes the embedded shaders and assets out, for editing.

use std::io::Write;
use std::path::Path;

use super::printed;
use crate::files::{self, Root};
use crate::problem::Problem;

pub(super) fn export(folder: &Path) -> Result<(), Problem> {
    let embedded = Root::embedded();
    let (kept, new): (Vec<_>, Vec<_>) =
        embedded.list("").into_iter().partition(|name| folder.join(name).symlink_metadata().is_ok());
    new.iter().try_for_each(|name| files::write(&folder.join(name), &embedded.bytes(name, u64::MAX)?))?;
    let (written, kept, folder) = (new.len(), kept.len(), folder.display());
    printed(writeln!(
        std::io::stdout(),
        "Wrote {written} files to {folder}, and left {kept} that were there already.\nTo play with them, add --root and that folder."
    ))
}
