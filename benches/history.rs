//! An hour of each classic game under restless random input: how fast it plays, how much room its
//! history takes, and the slowest of some seeks.

use std::time::Instant;

use cubecade::arcade::run::{Driver, Run};
use cubecade::games::GAMES;
use cubecade::games::kit::Setup;
use cubecade::glam::Vec2;
use cubecade::sim::{Button, Random, Seconds, Ticks};

const HOUR: Ticks = Seconds(3600.0).ticks();
/// So that each game lasts the hour. Only its autopilot keeps a snake alive.
const LASTING: [(&[&str], Driver); 4] = [
    (&["snake.edge=12"], Driver::Autopilot),
    (&["rgb.round_seconds=3601"], Driver::Player),
    (&["platformer.hero.hearts=1000000"], Driver::Player),
    (&["arena.player.health=1000000", "arena.grunt.health=1000000"], Driver::Player),
];

fn main() {
    println!(
        "{:12}{:>10}{:>14}{:>12}{:>18}",
        "game", "outcome", "× real time", "history MB", "slowest seek ms"
    );
    for (&cabinet, (assignments, driver)) in GAMES.iter().zip(LASTING) {
        let (mut setup, mut random) = (Setup::new(cabinet), Random::new(1));
        assignments.iter().for_each(|assignment| setup.tuning.set(assignment).expect("the key exists"));
        let (mut run, start) = (Run::recorded(setup, driver).expect("the tuning is sound"), Instant::now());
        for _ in 0..HOUR.0 {
            run.controls[0].stick = Vec2::from_angle(random.between(0.0, std::f32::consts::TAU));
            run.controls[0].press(Button::ALL[random.below(Button::ALL.len())]);
            Button::ALL.iter().for_each(|&button| run.controls[0].release(button));
            run.tick();
        }
        let (speed, outcome) =
            (HOUR.seconds() / start.elapsed().as_secs_f32(), run.status().outcome.to_string());
        let megabytes = run.history_bytes() as f32 / 1e6;
        let seek = |_| {
            let start = Instant::now();
            run.seek(random.time(Ticks(0), HOUR));
            start.elapsed()
        };
        let slowest = (0..500).map(seek).max().unwrap_or_default().as_secs_f32() * 1e3;
        println!("{:12}{outcome:>10}{speed:>14.0}{megabytes:>12.1}{slowest:>18.2}", cabinet.info.name);
    }
}
