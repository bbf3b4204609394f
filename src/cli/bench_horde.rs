//! `cubecade bench horde`: times the arena's recorded ticks, and its scenes, with a crowd of a fixed size.

use std::io::{self, Write};
use std::time::Instant;

use clap::{Args, value_parser};
use glam::Vec2;

use super::times::{mean, percentile_99};
use super::{Common, printed};
use crate::arcade::run::{Driver, Run};
use crate::files;
use crate::games::arena::Arena;
use crate::games::kit::{Art, Cabinet, Frame, Setup, ViewState};
use crate::problem::Problem;
use crate::scene::Scene;
use crate::sim::{Button, Ticks};

const ASPECT: f32 = 16.0 / 9.0;
/// The hero walks round a circle in this many ticks.
const LAP: f32 = 360.0;
/// With `--crowd`, gathering takes this many ticks for each unit of the root of the crowd's size.
const GATHERING: f64 = 8.0;

/// What to time.
#[derive(Args)]
pub struct BenchHorde {
    /// How many monsters are alive
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(0..=500_000))]
    monsters: u32,
    /// How many ticks to time
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = value_parser!(u32).range(1..=100_000))]
    ticks: u32,
    /// Let every monster chase the player, and start timing once they have gathered
    #[arg(long)]
    crowd: bool,
}

impl BenchHorde {
    pub(super) fn run(&self, common: &Common) -> Result<(), Problem> {
        let mut art = Art::default();
        files::refresh_art(&common.root()?, &mut art).into_iter().try_for_each(Err)?;
        let mut run = Run::recorded(self.setup()?, Driver::Player)?;
        let gathering = if self.crowd { (f64::from(self.monsters).sqrt() * GATHERING) as u32 } else { 0 };
        (0..gathering).for_each(|_| play(&mut run));

        let (mut scene, mut view_state) = (Scene::default(), ViewState::default());
        let (mut ticks, mut scenes) = (Vec::new(), Vec::new());
        for tick in gathering..gathering + self.ticks {
            ticks.push(milliseconds(|| play(&mut run)));
            scenes.push(milliseconds(|| {
                scene.clear(ASPECT);
                run.game().view(&mut Frame::new(&mut scene, &art, &mut view_state, Ticks(tick + 1), 1.0));
            }));
        }

        let result = serde_json::json!({
            "monsters": self.monsters,
            "ticks": self.ticks,
            "crowd": self.crowd,
            "threads": rayon::current_num_threads(),
            "tick_ms": mean(&ticks),
            "tick_p99_ms": percentile_99(&mut ticks),
            "scene_ms": mean(&scenes),
            "cubes": scene.moving.len(),
            "hash": format!("{:016x}", run.game().hash()),
        });
        printed(writeln!(io::stdout(), "{result}"))
    }

    /// The horde as it comes, but with a crowd that keeps its size and a hero who lasts.
    fn setup(&self) -> Result<Setup, Problem> {
        let mut setup = Setup::new(Cabinet::of::<Arena>());
        setup.mode = setup.cabinet.info.mode("horde")?;
        setup.tuning.set(&format!("arena.horde.monsters={}", self.monsters))?;
        setup.tuning.set(&format!("arena.horde.peak={}", self.monsters))?;
        setup.tuning.set("arena.horde.seconds=3600")?;
        setup.tuning.set("arena.player.health=1000000")?;
        if self.crowd {
            setup.tuning.set("arena.horde.scent=10000")?;
        }
        Ok(setup)
    }
}

/// The hero keeps walking and striking, so that paths are searched and monsters die and are replaced.
fn play(run: &mut Run) {
    let (sine, cosine) = libm::sincosf(run.status().tick.0 as f32 / LAP * std::f32::consts::TAU);
    run.controls[0].keep(Button::Attack);
    run.controls[0].stick = Vec2::new(cosine, sine);
    run.tick();
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}
