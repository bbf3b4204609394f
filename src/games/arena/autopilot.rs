//! A player who weighs nine moves in every tick: the danger where each leads, against how well it
//! follows the way to a goal. A weaker bot is slower to change its mind.

use super::attack::Threat;
use super::kind::Attack;
use super::{Arena, Hero, Item, Power, Timer, hero};
use crate::prelude::*;

/// How many ticks ahead a move is judged.
const FORESIGHT: f32 = 14.0;
/// Monsters further off than this are no danger yet.
const WATCH: f32 = 9.0;
/// Danger above this, even after the best move, calls for a dash.
const ALARM: f32 = 6.0;
/// How much better a new move has to be, so that the hero does not dither.
const HABIT: f32 = 0.25;
/// It takes this long to read an offer, as a person would.
const READING: Seconds = Seconds(1.2);
/// The upgrades, the most wanted first.
const PREFERENCES: [Power; 13] = {
    use Power::*;
    [Cleave, Blades, Nova, Armour, Spark, Haste, Meteors, Thorns, Fortune, Mines, Comet, Magnet, Heart]
};
/// How wide a berth it gives a sleeper.
const BERTH: f32 = 0.45;

/// By skill, the longest that a bot keeps the same buttons down.
const REACTIONS: [Ticks; 3] = [Seconds(0.8).ticks(), Seconds(0.35).ticks(), Seconds(0.05).ticks()];

pub(super) fn bot(Bot { player, skill, mut random }: Bot) -> Pilot<Arena> {
    let (mut pilot, mut held, mut thinks_at) =
        (Autopilot { player, ..Autopilot::default() }, Input::default(), Ticks(0));
    Box::new(move |arena| {
        if arena.now() < thinks_at {
            return held;
        }
        let input = pilot.play(arena);
        held = Button::ALL
            .iter()
            .filter(|&&button| input.held(button))
            .fold(Input::default(), |held, &it| held.hold(it));
        thinks_at = arena.now() + random.time(Ticks(1), skill.of(REACTIONS));
        input
    })
}

#[derive(Default)]
pub(super) struct Autopilot {
    player: Player,
    flow: FlowField,
    /// The ground, with no way across where sleepers would wake. It is made on a level that has any.
    safe_ground: Option<NavGrid>,
    /// A field serves one ground, so that has its own.
    safe_flow: FlowField,
    last: Input,
    dangers: Vec<Danger>,
}

/// A place to keep out of: all within `radius` of a line.
struct Danger {
    from: Vec2,
    to: Vec2,
    radius: f32,
    weight: f32,
}

impl Danger {
    fn at(&self, point: Vec2) -> f32 {
        let span = self.to - self.from;
        let along = ((point - self.from).dot(span) / span.length_squared().max(1e-6)).clamp(0.0, 1.0);
        let depth = 1.0 - point.distance(self.from + span * along) / self.radius;
        if depth > 0.0 { self.weight * (0.5 + depth) } else { 0.0 }
    }
}

impl Autopilot {
    pub fn play(&mut self, arena: &Arena) -> Input {
        let here = arena.heroes[self.player].position;
        let prey = self.look_around(arena);
        let wish = goal(arena, &arena.heroes[self.player], prey).map_or(Vec2::ZERO, |goal| {
            let ground = self
                .safe_ground
                .as_ref()
                .filter(|safe| safe.is_open(cell_at(here)) && safe.is_open(cell_at(goal)));
            let (flow, ground) =
                ground.map_or((&mut self.flow, &arena.ground), |safe| (&mut self.safe_flow, safe));
            flow.lead_to(cell_at(goal), ground);
            flow.heading(here, goal, ground)
        });

        let stats = &arena.stats.player;
        let stride = stats.speed * arena.upgrades.haste() * Ticks::DELTA * FORESIGHT;
        let (mut input, danger) = self.best_move(arena, wish, stride);
        self.last = input;
        if danger > ALARM && !arena.core.timers.has(Hero::owner(self.player), Timer::DashRecharge) {
            let (dash, after) = self.best_move(arena, wish, stats.dash_speed * stats.dash_seconds.0 as f32);
            if after < danger && dash != Input::default() {
                input = dash.press(Button::Dash);
            }
        }

        let is_in_reach = |point: Vec2| point.distance(here) < arena.reach() + 0.3;
        if prey.is_some_and(is_in_reach) || arena.shots.0.iter().any(|shot| is_in_reach(shot.position)) {
            input = input.hold(Button::Attack);
        }
        choice(arena, self.player).map_or(input, |slot| input.press(Button::NUMBERS[slot]))
    }

    /// Lists the dangers, and gives the place of the nearest monster.
    fn look_around(&mut self, arena: &Arena) -> Option<Vec2> {
        let here = arena.heroes[self.player].position;
        let mut nearest = (f32::INFINITY, None);
        self.dangers.clear();
        let mut avoid = |from, to, radius, weight| self.dangers.push(Danger { from, to, radius, weight });
        for (number, body) in arena.crowd.bodies.iter().enumerate().filter(|(_, body)| body.is_alive()) {
            let (at, distance) = (body.position, body.position.distance(here));
            let kind = arena.crowd.kind(number);
            if arena.crowd.is_asleep(number) {
                let (safe, radius) =
                    (self.safe_ground.get_or_insert_with(|| arena.ground.clone()), kind.chase_range + BERTH);
                let near = Bounds { centre: at, half: Vec2::splat(radius) }
                    .cells()
                    .filter(|&cell| middle_of(cell).distance(at) < radius);
                near.for_each(|cell| {
                    if safe.is_open(cell) {
                        safe.set(cell, Terrain::Water)
                    }
                });
                avoid(at, at, kind.chase_range + 0.1, 4.0);
                continue;
            }
            if distance < nearest.0 && !kind.is_sleeper() {
                nearest = (distance, Some(at));
            }
            if distance > WATCH {
                continue;
            }
            if kind.attack == Attack::Strike {
                avoid(at, at + body.velocity * FORESIGHT / 2.0, kind.attack_range + 0.35, 3.0);
            }
            match arena.crowd.minds[number].warning.map(|warning| (warning.threat, warning.aim)) {
                Some((Threat::Circle, aim)) => avoid(aim, aim, kind.blast_radius() + 0.6, 6.0),
                Some((Threat::Line, aim)) => avoid(at, aim + (aim - at) / 2.0, 0.7, 1.5),
                Some((Threat::Volley, _)) => avoid(at, at, 3.5, 3.0),
                Some((Threat::Fuse, _)) => avoid(at, at, kind.blast_radius() + 0.6, 6.0),
                Some((Threat::Blow | Threat::Spell, _)) | None => {}
            }
        }
        for shot in &arena.shots.0 {
            avoid(shot.position, shot.position + shot.velocity * FORESIGHT * 2.0, 0.75, 4.0);
        }
        nearest.1
    }

    /// The arrows for the best move of this length, and the danger that is left where it ends.
    fn best_move(&self, arena: &Arena, wish: Vec2, stride: f32) -> (Input, f32) {
        let here = arena.heroes[self.player].position;
        let with = |input: Input, button: Option<Button>| button.map_or(input, |button| input.hold(button));
        let across =
            [None, Some(Button::Left), Some(Button::Right)].map(|button| with(Input::default(), button));
        let moves = across
            .into_iter()
            .flat_map(|input| [None, Some(Button::Up), Some(Button::Down)].map(|button| with(input, button)));
        let weighed = moves.map(|input| {
            let direction = input.direction();
            let reached = |part: f32| arena.ground.slide(here, hero::RADIUS, direction * stride * part);
            let danger_at = |point| self.dangers.iter().map(|danger| danger.at(point)).sum::<f32>();
            let danger = (danger_at(reached(0.4)) + danger_at(reached(1.0))) / 2.0;
            // A wall that stops the first steps makes a move worth nothing.
            let progress = ((reached(0.05) - here) / (stride * 0.05)).dot(wish);
            let effort = direction.length() * 0.3;
            let habit = if input == self.last { HABIT } else { 0.0 };
            (input, danger, danger + effort - progress * 2.0 - habit)
        });
        let (input, danger, _) = weighed.min_by(|a, b| a.2.total_cmp(&b.2)).expect("there are nine moves");
        (input, danger)
    }
}

/// Where to go: to a friend who is down, to a pick-up that is worth having, into reach of the prey, or out.
fn goal(arena: &Arena, me: &Hero, prey: Option<Vec2>) -> Option<Vec2> {
    let (here, is_hurt) = (me.position, me.health < me.full_health);
    let fallen = arena.heroes.iter().filter(|friend| !friend.is_alive()).map(|friend| friend.position);
    if let Some(friend) = fallen.min_by(|a, b| a.distance(here).total_cmp(&b.distance(here))) {
        return Some(friend).filter(|friend| friend.distance(here) > arena.stats.together.revive_range / 2.0);
    }
    let wanted = arena.pickups.0.iter().filter(|pickup| pickup.item != Item::Heart || is_hurt);
    let pickup =
        wanted.map(|pickup| pickup.position).min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)));
    let is_too_far =
        |&prey: &Vec2| prey.distance(here) > arena.reach() + 0.1 || !arena.ground.sees(here, prey);
    let exit = arena.exits.first().filter(|_| prey.is_none()).map(|&cell| middle_of(cell));
    pickup.or(prey.filter(is_too_far)).or(exit)
}

/// Which upgrade to take, once the offer has been read.
fn choice(arena: &Arena, player: Player) -> Option<usize> {
    let upgrades = &arena.upgrades;
    let is_weak = arena.heroes.iter().any(|hero| hero.health * 2 < hero.full_health);
    let order = |power| match power {
        _ if Power::parts(power).is_some() => 0,
        Power::Heart if is_weak => 0,
        _ => {
            1 + usize::from(upgrades.rank(power))
                + PREFERENCES.iter().take_while(|&&other| other != power).count()
        }
    };
    let best = (0..upgrades.offer.len()).min_by_key(|&slot| order(upgrades.offer[slot]));
    best.filter(|_| upgrades.chooser == player && arena.now() - upgrades.offered_at >= READING.ticks())
}
