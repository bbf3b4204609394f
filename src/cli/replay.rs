//! `cubecade replay`: watches, verifies or exports a recorded run.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use glam::UVec2;
use serde_json::json;

use super::{Common, play, printed, progress_bar};
use crate::arcade::run::{Replay, Run};
use crate::arcade::{Plan, TestFile};
use crate::files::{self, Format, Output};
use crate::games::kit::Cabinet;
use crate::platform::{Capture, Film};
use crate::problem::Problem;
use crate::sim::Ticks;

const GIF_SIZE: UVec2 = UVec2::new(640, 360);

#[derive(Args)]
#[command(group = clap::ArgGroup::new("film").multiple(true))]
pub(super) struct ReplayOptions {
    /// The replay; with no other option it is shown in a window
    file: PathBuf,
    /// Play it with no window, and name the first checked tick that differs from the record
    #[arg(long)]
    verify: bool,
    /// Play its level yourself, against its ghost
    #[arg(long, conflicts_with_all = ["verify", "film", "test", "script"])]
    race: bool,
    /// Export it as an animation, 640x360 unless --size says otherwise
    #[arg(long, value_name = "FILE", group = "film")]
    gif: Option<PathBuf>,
    /// Export it as an .mp4 or a .webm, at 60 frames a second; this needs ffmpeg
    #[arg(long, value_name = "FILE", group = "film")]
    video: Option<PathBuf>,
    /// Leave the gauges and other text out of the animation or the video
    #[arg(long, requires = "film")]
    no_hud: bool,
    /// Write a Rust test that rebuilds it and asserts its state
    #[arg(long, value_name = "FILE")]
    test: Option<PathBuf>,
    /// Write its inputs as a script
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// The tick at which the animation starts
    #[arg(long, value_name = "TICK", default_value_t = 0, requires = "film")]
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
        let video = Output::if_given(self.video.as_deref(), Format::Video)?;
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
        let from = Ticks(self.from);
        let films = [(gif, GIF_SIZE, false), (video, Capture::PICTURE, true)];
        for (output, size, is_video) in
            films.into_iter().filter_map(|(output, size, it)| Some((output?, size, it)))
        {
            let (capture, bar) =
                (common.capture(size, !self.no_hud)?, progress_bar("Exporting", (to - from).0.into()));
            let film =
                Film { capture, run: start()?, from, to, progress: &|done| bar.set_position(done.0.into()) };
            if is_video { film.write_video(&output) } else { film.write_gif(&output) }?;
            bar.finish_and_clear();
        }
        if self.verify || self.script.or(self.test).or(self.gif).or(self.video).is_some() {
            return Ok(());
        }
        play::open_window(common, cabinets, |arcade, _| match self.race {
            true => Plan::against(&replay, arcade.content()).map(|plan| arcade.play(plan)).map_err(named),
            false => arcade.watch(&replay).map_err(named),
        })
    }
}

fn summary(Replay { game, mode, seed, input_log, outcome, score, .. }: &Replay) -> serde_json::Value {
    json!({ "game": game, "mode": mode, "seed": seed, "tick": input_log.end(), "outcome": outcome, "score": score })
}
