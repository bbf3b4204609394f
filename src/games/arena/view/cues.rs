//! The sound and the sparks of each event.

use super::effects::item_figure;
use super::{HOME, surroundings};
use crate::games::arena::kind::Attack;
use crate::games::arena::{Arena, Cause, Event, Item};
use crate::games::kit::{Art, Cue, Sound, on_ground};
use crate::sim::{Player, World};

/// In a horde, only one small monster in this many shatters or is heard.
const ONE_IN: usize = 6;
/// Kills rise in pitch by a semitone each, and start again after this many.
const HIGHEST_KILL: u32 = 12;

pub(in crate::games::arena) fn cue(arena: &Arena, who: Player, event: Event, art: &Art, cues: &mut Vec<Cue>) {
    let (paints, dust) = (art.palette(HOME), surroundings(arena, art)["dust"]);
    let hero = on_ground(arena.heroes[who].position, 0.6);
    let chest = |monster: usize| {
        on_ground(arena.crowd.bodies[monster].position, 0.6 * arena.crowd.kind(monster).size)
    };
    let is_boss = |monster| arena.crowd.kind(monster).is_boss();
    let is_lost_in_crowd =
        |monster: usize| arena.rules.is_crowded && arena.tally.kills > 300 && !monster.is_multiple_of(ONE_IN);
    match event {
        Event::Dashed => {
            cues.extend([Sound::Dash.into(), Cue::Puff { at: hero.with_y(0.1), reach: 0.7, paint: dust }])
        }
        Event::Blast { cause, at, radius } => {
            let burst = |paint| Cue::Puff { at: on_ground(at, 0.3), reach: radius.min(3.0), paint };
            match cause {
                Cause::Sword => cues.push(Sound::Swing.into()),
                Cause::Arrow { .. } => cues.push(Cue::Sound(Sound::Swing, 9)),
                Cause::Lightning { .. } => cues.push(Cue::Sound(Sound::Shoot, 14)),
                Cause::Spin => cues.push(Cue::Sound(Sound::Swing, -5)),
                Cause::Nova => cues.push(Cue::Sound(Sound::Blast, 7)),
                Cause::Meteor => cues.extend([Cue::Sound(Sound::Blast, 2), burst(paints["fire"])]),
                Cause::Bomb => cues.extend([Sound::Blast.into(), burst(paints["fire"]), Cue::Shake(0.8)]),
                Cause::Slam => cues.extend([Cue::Sound(Sound::Blast, -4), burst(dust), Cue::Shake(0.35)]),
                Cause::Heal => cues.push(Cue::Sound(Sound::Pickup, -7)),
                Cause::Blade | Cause::Comet => {}
            }
        }
        Event::Parried { at } => {
            cues.extend([
                Cue::Sound(Sound::Hit, 12),
                Cue::Puff { at: on_ground(at, 0.5), reach: 0.5, paint: paints["shot"] },
            ]);
        }
        Event::PlayerHurt { .. } if arena.heroes[who].is_alive() => {
            cues.extend([
                Sound::Hurt.into(),
                Cue::Shake(0.5),
                Cue::Puff { at: hero, reach: 0.9, paint: paints["danger"] },
            ]);
        }
        Event::PlayerHurt { .. } => cues.extend([Sound::Die.into(), Cue::Shake(1.0)]),
        Event::Revived => {
            cues.extend([Sound::Checkpoint.into(), Cue::Puff { at: hero, reach: 1.6, paint: paints["gift"] }])
        }
        Event::PickedUp { item } => {
            let word = match item {
                Item::Heart => "arena-healed",
                Item::Fury => "arena-fury",
                Item::Bomb => "arena-boom",
                Item::Chest => "arena-treasure",
            };
            let paint = art.figure(item_figure(item)).main_paint();
            cues.extend([
                Sound::Pickup.into(),
                Cue::Word(hero, word),
                Cue::Puff { at: hero, reach: 1.0, paint },
            ]);
        }
        Event::Arrived { monster } if is_boss(monster) => cues.extend([Sound::Roar.into(), Cue::Shake(0.8)]),
        Event::Arrived { monster } => {
            cues.extend([
                Cue::Sound(Sound::Portal, -7),
                Cue::Puff { at: chest(monster), reach: 0.7, paint: paints["gate"] },
            ]);
        }
        // The dawn takes thousands at once, and in silence.
        Event::Killed { .. } if arena.rules.is_crowded && arena.is_over() => {}
        Event::Healed { monster } => {
            cues.push(Cue::Puff { at: chest(monster), reach: 0.8, paint: paints["gift"] })
        }
        Event::Noticed { .. } => cues.push(Sound::Alert.into()),
        Event::Hit { monster, .. }
        | Event::Killed { monster, .. }
        | Event::WoundUp { monster }
        | Event::Struck { monster }
            if is_lost_in_crowd(monster) => {}
        Event::WoundUp { monster } => {
            cues.push(if is_boss(monster) { Sound::Roar } else { Sound::WindUp }.into())
        }
        Event::Struck { monster } => match arena.crowd.kind(monster).attack {
            Attack::Strike => cues.push(Cue::Sound(Sound::Swing, -9)),
            Attack::Shot | Attack::Patterns | Attack::Brood | Attack::Quake => cues.push(Sound::Shoot.into()),
            Attack::Slam | Attack::Heal | Attack::Explode | Attack::Summon | Attack::None => {}
        },
        Event::Hit { monster, .. } => {
            cues.push(Cue::Puff { at: chest(monster), reach: 0.6, paint: paints["slash"] });
            if !arena.rules.is_crowded {
                cues.extend([Sound::Hit.into(), Cue::Shake(0.12)]);
            }
        }
        Event::Killed { monster, points } => {
            let kind = arena.crowd.kind(monster);
            let paint = art.figure(&kind.figure).main_paint();
            cues.push(Cue::Shatter { at: chest(monster), size: 0.55 * kind.size, paint });
            cues.push(Cue::Sound(Sound::Kill, (arena.tally.streak % HIGHEST_KILL) as i8));
            if !arena.rules.is_crowded {
                cues.extend((points > 0).then(|| Cue::Points(chest(monster), points)));
                cues.push(Cue::Shake(0.22 * kind.size * kind.size));
            }
        }
        Event::Befell { .. } => cues.extend([Sound::Roar.into(), Cue::Shake(0.6)]),
        Event::ExitOpened => {
            cues.extend([Sound::Bonus.into(), Cue::Word(hero.with_y(2.0), "arena-exit-open")])
        }
        Event::WaveBegan { .. } => cues.push(Sound::Wave.into()),
        Event::WaveCleared { points, .. } => {
            cues.extend([
                Sound::Bonus.into(),
                Cue::Word(hero.with_y(2.0), "arena-clear"),
                Cue::Points(hero, points),
            ]);
        }
        Event::Offered => cues.push(Sound::Bonus.into()),
        Event::Upgraded { power, .. } => {
            cues.extend([
                Sound::Upgrade.into(),
                Cue::Word(hero, super::cards::of(power).0),
                Cue::Puff { at: hero, reach: 2.0, paint: paints["gift"] },
            ]);
        }
    }
}
