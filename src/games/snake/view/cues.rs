//! The sounds and effects of each event.

use super::{HOME, above, has_copies};
use crate::games::kit::{Art, Cue, Sound};
use crate::games::snake::rules::{Event, Snake};
use crate::games::snake::serpent::Ending;
use crate::sim::Player;

pub(in crate::games::snake) fn cue(
    snake: &Snake,
    player: Player,
    event: Event,
    art: &Art,
    cues: &mut Vec<Cue>,
) {
    let (first, head) = (cues.len(), snake.snakes[player].head());
    const SCALE: [i8; 8] = [0, 2, 4, 5, 7, 9, 11, 12];
    let (paints, at) = (art.palette(HOME), |cell| above(&snake.board, cell));
    let puff = |cell, reach, paint: &str| Cue::Puff { at: at(cell), reach, paint: paints[paint] };
    match event {
        Event::Turned(heading) => cues.push(Cue::Sound(Sound::Turn, heading as i8)),
        Event::Warped(cell) => cues.extend([Sound::Portal.into(), puff(cell, 1.0, "spark")]),
        Event::Ate(cell) => cues.extend([
            Cue::Sound(Sound::Eat, SCALE[(snake.apples as usize + SCALE.len() - 1) % SCALE.len()]),
            puff(cell, 1.3, "apple"),
            Cue::Points(at(cell), snake.apple_points()),
        ]),
        Event::Sowed(cell) => cues.extend([
            Cue::Sound(Sound::Point, SCALE[snake.moves as usize % SCALE.len()]),
            puff(cell, 0.6, "leaves"),
        ]),
        Event::BurrowOpened(cell) => cues.extend([Sound::Checkpoint.into(), puff(cell, 2.4, "burrow")]),
        Event::StarRose(cell) => cues.extend([Sound::Bonus.into(), puff(cell, 1.6, "star")]),
        Event::StarCaught(cell, points) => {
            cues.extend([Sound::Coin.into(), puff(cell, 2.4, "star"), Cue::Points(at(cell), points)]);
        }
        Event::StarFaded(cell) => cues.extend([Cue::Sound(Sound::Tick, -5), puff(cell, 0.8, "dead")]),
        Event::Ended(
            Ending::HitWall
            | Ending::BitItself
            | Ending::HitRival
            | Ending::HeadOn
            | Ending::Stung
            | Ending::Starved,
        ) => cues.extend([
            Sound::Crash.into(),
            Cue::Shatter {
                at: at(head),
                size: 0.7,
                paint: paints[if snake.round.is_some() { "dead" } else { "scales" }],
            },
            Cue::Shake(0.6),
        ]),
        Event::Ended(
            Ending::FilledBoard | Ending::AteEnough | Ending::Escaped | Ending::Sowed | Ending::Survived,
        ) => cues.push(puff(head, 4.0, "star")),
        Event::Ended(Ending::LastAlive) => {
            cues.extend([
                Sound::Bonus.into(),
                puff(head, 4.0, "star"),
                Cue::Points(at(head), snake.tuning.versus.round_points),
            ]);
        }
        Event::RoundBegan(_) => cues.push(Sound::Go.into()),
        Event::GrowthBegan => cues.push(Sound::Wave.into()),
    }
    if has_copies(snake) {
        // No copy lies where these would show.
        cues.extract_if(first.., |cue| !matches!(cue, Cue::Sound(..) | Cue::Shake(_))).for_each(drop);
    }
}
