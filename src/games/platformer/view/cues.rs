//! What each event sounds and looks like.

use glam::{IVec2, Vec3};

use super::things::{BLUE, GEM, GOLD, SPARK, WIND};
use super::{floor_of, palette};
use crate::games::kit::{Art, Cue, Sound};
use crate::games::platformer::{Blow, Event, Hero, Move, Platformer};
use crate::scene::Colour;
use crate::sim::Player;

/// Coins play up this scale, in semitones.
const COIN_SCALE: [i8; 5] = [0, 2, 4, 7, 9];
/// Monsters further from the hero than this are not heard.
const EARSHOT: f32 = 11.0;

pub fn cue(game: &Platformer, who: Player, event: Event, art: &Art, cues: &mut Vec<Cue>) {
    let (palette, hero) = (palette(&game.course, art), game.heroes[who].position.extend(0.0));
    let feet = hero - Vec3::Y * Hero::SIZE.y / 2.0;
    let middle = |cell: IVec2| floor_of(cell) + Vec3::Y / 2.0;
    let place = |monster: usize| game.monsters[monster].position.extend(0.0);
    let boss = game.boss.as_ref().map_or(hero, |boss| boss.position.extend(0.0));
    let puff = |at, reach, paint| Cue::Puff { at, reach, paint };
    let dust = |at, reach| puff(at, reach, palette["turf"].mix(Colour::WHITE, 0.7));
    let mut if_near = |monster: usize, sound| {
        if game.heroes.iter().any(|hero| hero.position.distance(place(monster).truncate()) < EARSHOT) {
            cues.extend([sound, dust(place(monster) - Vec3::Y * 0.4, 0.4)]);
        }
    };
    match event {
        Event::Thought { .. } | Event::Turned { .. } => {}
        Event::WoundUp { monster } => if_near(monster, Sound::WindUp.into()),
        Event::Hopped { monster } => if_near(monster, Cue::Sound(Sound::Jump, -7)),
        Event::Charged { monster } => if_near(monster, Cue::Sound(Sound::Dash, -5)),
        Event::Dazed { monster } => if_near(monster, Cue::Sound(Sound::Hit, -5)),
        Event::Dashed => cues.extend([Sound::Dash.into(), puff(hero, 0.7, WIND)]),
        Event::Learnt { trick } => {
            let word = if trick == Move::Dash { "platformer-dash" } else { "platformer-wall-jump" };
            cues.extend([Sound::Upgrade.into(), puff(hero, 2.4, WIND), Cue::Word(hero + Vec3::Y, word)]);
        }
        Event::Key { cell } => cues.extend([Sound::Pickup.into(), puff(middle(cell), 1.4, GOLD)]),
        Event::Opened => cues.extend([
            Sound::Bonus.into(),
            Cue::Word(hero + Vec3::Y, "platformer-opened"),
            Cue::Shake(0.25),
        ]),
        Event::Flipped => cues.push(Cue::Sound(Sound::Tick, if game.blocks.is_flipped { 5 } else { 0 })),
        Event::Crumbled { cell } => cues.extend([
            Cue::Sound(Sound::Land, -5),
            Cue::Shatter { at: middle(cell), size: 0.7, paint: palette["wood"] },
        ]),
        Event::Fired { .. } => cues.push(Sound::Shoot.into()),
        Event::BossWoke => cues.extend([Sound::Roar.into(), Cue::Shake(0.6)]),
        Event::BossWarned => cues.push(Cue::Sound(Sound::WindUp, -7)),
        Event::BossCrashed => {
            cues.extend([Cue::Sound(Sound::Blast, -4), Cue::Shake(0.4), dust(boss - Vec3::Y * 0.7, 1.8)])
        }
        Event::BossStomped { points } => cues.extend([
            Cue::Sound(Sound::Stomp, -7),
            Cue::Shatter { at: boss, size: 1.4, paint: SPARK },
            Cue::Points(hero + Vec3::Y, points),
            Cue::Shake(0.7),
        ]),
        Event::Jumped => cues.extend([Sound::Jump.into(), dust(feet, 0.45)]),
        Event::Landed => cues.extend([Sound::Land.into(), dust(feet, 0.6)]),
        Event::Sprung { cell } => cues.extend([Sound::Spring.into(), puff(middle(cell), 0.9, SPARK)]),
        Event::Coin { cell } => {
            let pitch = COIN_SCALE[game.coins.saturating_sub(1) as usize % COIN_SCALE.len()];
            cues.extend([Cue::Sound(Sound::Coin, pitch), puff(middle(cell), 0.6, SPARK)]);
        }
        Event::Gem { cell } => cues.extend([
            Sound::Bonus.into(),
            puff(middle(cell), 1.6, GEM),
            Cue::Points(middle(cell), game.tuning.points.gem),
        ]),
        Event::Checkpoint { cell } => {
            let flag = middle(cell) + Vec3::Y * 1.3;
            cues.extend([
                Sound::Checkpoint.into(),
                puff(flag, 1.2, BLUE),
                Cue::Word(flag, "platformer-checkpoint"),
            ]);
        }
        Event::Stomped { monster, points } => cues.extend([
            Cue::Sound(Sound::Stomp, 2 * game.heroes[who].chain.min(6) as i8),
            Cue::Shatter {
                at: place(monster),
                size: 0.8,
                paint: art.figure(&game.kind(&game.monsters[monster]).figure).main_paint(),
            },
            Cue::Points(place(monster) + Vec3::Y, points),
            Cue::Shake(0.15),
        ]),
        Event::Hurt { by: Blow::LeftBehind } => cues.push(Cue::Sound(Sound::Hurt, -5)),
        Event::Hurt { by } => cues.extend([
            Sound::Hurt.into(),
            Cue::Shake(0.45),
            match by {
                Blow::Monster | Blow::LeftBehind => puff(hero, 1.0, SPARK),
                Blow::Spikes => Cue::Shatter { at: hero, size: 0.8, paint: art.figure("hero").main_paint() },
                Blow::Pit => puff(hero.with_y(0.0), 1.6, palette["sea"].mix(Colour::WHITE, 0.5)),
            },
        ]),
        Event::Returned => cues.extend([Sound::Portal.into(), puff(hero, 1.0, BLUE)]),
        Event::Died => cues.push(Sound::Die.into()),
        Event::Won { points } => {
            cues.extend([SPARK, GEM, BLUE].map(|paint| Cue::Shatter {
                at: hero + Vec3::Y * 2.5,
                size: 0.7,
                paint,
            }));
            cues.push(Cue::Points(hero + Vec3::Y, points));
        }
    }
}
