//! `cubecade replay`: watches, verifies or exports a recorded run.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use glam::UVec2;
use serde_json::json;

use super::capture::Capture;
use super::{Common, play, printed, progress_bar};
use crate::arcade::TestFile;
use crate::arcade::run::{Replay, Run};
use crate::files::{self, Format, Output};
use crate::games::kit::Cabinet;
use crate::problem::Problem;
use crate::sim::Ticks;

const GIF_SIZE: UVec2 = UVec2::new(640, 360);
/// A GIF counts in hundredths of a second, and five of them are exactly three ticks.
const GIF_FRAME: (u16, u32) = (5, 3);

#[derive(Args)]
pub(super) struct ReplayOptions {
    /// The replay; with no other option it is shown in a window
    file: PathBuf,
    /// Play it with no window, and name the first checked tick that differs from the record
    #[arg(long)]
    verify: bool,
    /// Export it as an animation, 640x360 unless --size says otherwise
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Write a Rust test that rebuilds it and asserts its state
    #[arg(long, value_name = "FILE")]
    test: Option<PathBuf>,
    /// Write its inputs as a script
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// The tick at which the animation starts
    #[arg(long, value_name = "TICK", default_value_t = 0, requires = "gif")]
    from: u32,
    /// The tick at which the animation ends and the test asserts [default: the last]
    #[arg(long, visible_alias = "at", value_name = "TICK")]
    to: Option<u32>,
}

impl ReplayOptions {
    pub fn run(self, common: &Common, cabinets: &[Cabinet]) -> Result<(), Problem> {
        let replay = files::read_replay(&self.file)?;
        let named = |problem: Problem| problem.in_file(self.file.display());
        let (end, to) = (replay.input_log.end(), self.to.map_or(replay.input_log.end(), Ticks));
        if to > end || Ticks(self.from) > to {
            return Err(named(Problem::new(format!(
                "choose ticks in order, from 0 to its last, which is {}",
                end.0
            ))));
        }
        let start = || Run::of_replay(&replay, cabinets).map_err(named);
        let script = Output::if_given(self.script.as_deref(), Format::Script)?;
        let test = Output::if_given(self.test.as_deref(), Format::Test)?;
        let gif = Output::if_given(self.gif.as_deref(), Format::Gif)?;
        if let Some(script) = script {
            script.write_text(
                &replay
                    .input_log
                    .script(to)
                    .text(replay.setup(cabinets).map_err(named)?.cabinet.info.buttons),
            )?;
        }
        if self.verify {
            printed(writeln!(std::io::stdout(), "{}", summary(&replay)))?;
            start()?.verify().map_err(named)?;
        }
        if let Some(test) = test {
            let mut run = start()?;
            run.seek(to);
            test.write_text(&TestFile::of(&run).text)?;
        }
        if let Some(gif) = gif {
            let capture = Capture::open(common, &common.root()?, GIF_SIZE)?;
            export_gif(capture, start()?, Ticks(self.from), to, &gif)?;
        }
        if self.verify || self.script.or(self.test).or(self.gif).is_some() {
            return Ok(());
        }
        play::open_window(common, cabinets, None, None, |arcade| arcade.watch(&replay).map_err(named))
    }
}

fn summary(Replay { game, mode, seed, input_log, outcome, score, .. }: &Replay) -> serde_json::Value {
    json!({ "game": game, "mode": mode, "seed": seed, "tick": input_log.end(), "outcome": outcome, "score": score })
}

fn export_gif(
    mut capture: Capture,
    mut run: Run,
    from: Ticks,
    to: Ticks,
    gif: &Output,
) -> Result<(), Problem> {
    /// How hard the search for each frame's 256 colours works, from 1, the best, to 30.
    const HASTE: i32 = 20;
    let failed = |error: gif::EncodingError| Problem::new(error).in_file(gif.path().display());
    let [width, height] = capture.size().to_array().map(|side| side as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    encoder
        .write_raw_extension(gif::Extension::Comment.into(), &[files::MAKER.as_bytes()])
        .map_err(failed)?;
    let ((delay, ticks_a_frame), bar) = (GIF_FRAME, progress_bar("Exporting", (to - from).0.into()));
    run.seek(from);
    loop {
        let frame = gif::Frame::from_rgba_speed(width, height, &mut capture.picture(&run)?, HASTE);
        encoder.write_frame(&gif::Frame { delay, ..frame }).map_err(failed)?;
        let ticks = (to - run.status().tick).0.min(ticks_a_frame);
        if ticks == 0 {
            break;
        }
        for _ in 0..ticks {
            run.tick();
            capture.follow(&run);
        }
        bar.inc(ticks.into());
    }
    bar.finish_and_clear();
    gif.write(&encoder.into_inner().map_err(failed)?)
}
