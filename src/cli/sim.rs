//! `cubecade sim`: plays a game with no window, and prints its state as JSON.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::run_options::RunOptions;
use super::{Common, printed, progress_bar};
use crate::arcade::run::{Replay, Run};
use crate::files::{Format, Output};
use crate::games::kit::Cabinet;
use crate::platform::Capture;
use crate::problem::Problem;
use crate::sim::{Seconds, Ticks};

/// Without `--ticks`, a game that has not ended by now is stopped.
const CAP: Ticks = Seconds(3600.0).ticks();

#[derive(Args)]
pub(super) struct Sim {
    #[command(flatten)]
    run: RunOptions,
    /// Play exactly this many ticks, 60 to the second [default: to the end, or 216000]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Print a line after every tick
    #[arg(long)]
    trace: bool,
    /// Save a picture of the last tick
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Leave the gauges and other text out of it
    #[arg(long, requires = "png")]
    no_hud: bool,
}

impl Sim {
    pub fn run(self, common: &Common, cabinets: &[Cabinet]) -> Result<(), Problem> {
        if self.run.record.is_some() && self.ticks > Some(Replay::LONGEST.0) {
            return Err(Problem::new(format!(
                "a replay holds at most {} ticks, which is 24 hours",
                Replay::LONGEST.0
            )));
        }
        let root = common.root()?;
        let record = Output::if_given(self.run.record.as_deref(), Format::Replay)?;
        let png = Output::if_given(self.png.as_deref(), Format::Png)?;
        let start = if self.run.record.is_some() { Run::recorded } else { Run::new };
        let setup = self.run.setup(&root, cabinets, &common.tuning)?;
        let driver = self.run.driver(&setup)?;
        let mut run = start(setup.clone(), driver.clone())?;
        let mut capture =
            self.png.as_ref().map(|_| common.capture(Capture::PICTURE, !self.no_hud)).transpose()?;
        let mut out = BufWriter::new(std::io::stdout().lock());
        let is_done = |run: &Run| match (self.ticks, run.status()) {
            (Some(ticks), status) => status.tick.0 >= ticks,
            (None, status) => status.outcome.is_over() || status.tick >= CAP,
        };
        // A look that remembers is drawn for the ticks before the picture, so the run's end has to be known.
        let lead_in = capture.as_ref().map_or(Ticks(0), Capture::lead_in);
        let mut end = Ticks(0);
        if lead_in > Ticks(0) {
            let mut scout = Run::new(setup, driver)?;
            while !is_done(&scout) {
                scout.tick();
            }
            end = scout.status().tick;
        }
        let bar = (end > Ticks(0)).then(|| progress_bar("Drawing", end.min(lead_in).0.into()));
        while !is_done(&run) {
            run.tick();
            capture.iter_mut().try_for_each(|capture| capture.follow(&run, end))?;
            bar.iter().for_each(|bar| bar.set_position((run.status().tick - (end - lead_in)).0.into()));
            if self.trace && !is_done(&run) {
                printed(writeln!(out, "{}", line(&run)))?;
            }
        }
        bar.inspect(|bar| bar.finish_and_clear());
        if let Some(record) = record {
            record.write(&run.replay().to_bytes())?;
        }
        if let Some((mut capture, png)) = capture.zip(png) {
            png.write_png(capture.size(), &capture.picture(&run)?)?;
        }
        printed(writeln!(out, "{}", line(&run)).and_then(|()| out.flush()))
    }
}

fn line(run: &Run) -> serde_json::Value {
    let (game, status) = (run.game(), run.status());
    json!({
        "tick": status.tick,
        "outcome": status.outcome,
        "score": status.score,
        "scores": status.scores[..run.setup().seats.len()],
        "winner": status.winner,
        "hash": format!("{:016x}", game.hash()),
        "events": game.events(),
        "state": game.report(),
    })
}
