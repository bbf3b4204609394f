//! `cubecade view`: shows a MagicaVoxel model.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use glam::Vec2;
use serde_json::json;

use super::{Common, play, printed};
use crate::arcade::Viewer;
use crate::files::{self, Format, Output};
use crate::games::kit::Cabinet;
use crate::platform::Capture;
use crate::problem::Problem;

#[derive(Args)]
pub(super) struct View {
    /// The model; with no other option it is shown in a window
    #[arg(value_name = "FILE.vox")]
    file: PathBuf,
    /// Print its voxels, size and frames as JSON
    #[arg(long)]
    info: bool,
    /// Save a picture of it
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Look at it from this many degrees further round to the right
    #[arg(long, value_name = "DEGREES", default_value_t = 0, allow_negative_numbers = true)]
    turn: i16,
}

impl View {
    pub fn run(self, common: &Common, cabinets: &[Cabinet]) -> Result<(), Problem> {
        let png = Output::if_given(self.png.as_deref(), Format::Png)?;
        let model = files::read_model(&self.file)?;
        if self.info {
            let info = json!({ "voxels": model.voxels(), "size": model.size(), "frames": model.frames() });
            printed(writeln!(std::io::stdout(), "{info}"))?;
        }
        let mut viewer = Viewer::new(self.file.file_name().unwrap_or_default().display(), model);
        viewer.turn(Vec2::X * f32::from(self.turn));
        match png {
            Some(png) => {
                let mut capture = common.capture(Capture::PICTURE, true)?;
                png.write_png(capture.size(), &capture.picture_of(&mut viewer)?)
            }
            None if self.info => Ok(()),
            None => play::open_window(common, cabinets, |arcade, window| {
                window.opened = Some(self.file);
                arcade.show_model(viewer);
                Ok(())
            }),
        }
    }
}
