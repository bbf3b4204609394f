//! How the hero moves: the feel of running and jumping, and what is in the way.

use glam::{Vec2, vec2};

use super::course::{PLATFORMS, SOLID};
use super::hero::JUMP_BUTTONS;
use super::{Facing, Hero, HeroState, Move, Platformer};
use crate::sim::{Bounds, Button, Input, Player, Ticks, World};

/// A tick's move is cut into pieces no longer than this, so that nothing is passed through.
const LONGEST_MOVE: f32 = 0.4;
/// A corner is looked for in steps of this length.
const NUDGE_STEP: f32 = 0.05;
/// Feet that are this far below the top of a lift are still on it.
const LIFT_SLACK: f32 = 0.02;
/// A wall this near can be jumped from.
const WALL_REACH: f32 = 0.22;
/// Makes a diagonal, as when Up is held to jump, run at full speed.
const STEERING_GAIN: f32 = 1.5;
/// A hero whose middle is lower than this has fallen out of the level.
pub(super) const PIT: f32 = -1.0;

impl Platformer {
    pub(super) fn move_hero(&mut self, who: Player, input: Input) {
        let input = match self.heroes[who].state() {
            HeroState::Away => return,
            _ if self.race.is_some() && self.is_over() => Input::default(),
            HeroState::Dead | HeroState::Won if self.heroes[who].position.y < PIT => return,
            HeroState::Dead | HeroState::Won | HeroState::Hurt => Input::default(),
            _ => input,
        };
        self.run(who, input);
        self.fall(who, input);
        let pieces = (self.heroes[who].velocity.abs().max_element() * Ticks::DELTA / LONGEST_MOVE) as u32 + 1;
        for _ in 0..pieces {
            let motion = self.heroes[who].velocity * Ticks::DELTA / pieces as f32;
            self.move_across(who, motion.x);
            self.move_up_or_down(who, motion.y, input.down(Button::Down));
            self.touch(who);
            if self.heroes[who].touched.is_some() {
                break;
            }
        }
    }

    pub(super) fn ride_lift(&mut self, who: Player) {
        if let Some(lift) = self.heroes[who].lift.map(|index| &self.course.lifts[index]) {
            let now = self.core.timers.now();
            let motion = lift.top(now) - lift.top(now - Ticks(1));
            let mask = if motion.y < 0.0 { PLATFORMS } else { SOLID };
            self.heroes[who].position.x =
                self.slide(self.heroes[who].bounds(), motion.with_y(0.0), SOLID).centre.x;
            self.heroes[who].position.y =
                self.slide(self.heroes[who].bounds(), motion.with_x(0.0), mask).centre.y;
        }
    }

    /// The side on which a hero has a wall to jump from. Blocks give no grip.
    pub(super) fn wall_beside(&self, who: Player) -> Option<Facing> {
        let bounds = self.heroes[who].bounds();
        let has_wall = |side: &Facing| {
            self.course.grid.slide(bounds, Vec2::X * side.sign() * WALL_REACH, SOLID).blocked.x
        };
        self.has_move(Move::WallJump).then(|| [Facing::Left, Facing::Right].into_iter().find(has_wall))?
    }

    pub(super) fn presses_wall(&self, who: Player) -> bool {
        self.wall_beside(who).is_some_and(|side| side.sign() * self.input_of(who).direction().x > 0.0)
    }

    fn run(&mut self, who: Player, input: Input) {
        let (hero, tuning) = (&mut self.heroes[who], &self.tuning.hero);
        match hero.state() {
            HeroState::Hurt | HeroState::Kick => return,
            HeroState::Dash => return hero.velocity.x = hero.facing.sign() * self.tuning.moves.dash_speed,
            _ => {}
        }
        let steering = (input.direction().x * STEERING_GAIN).clamp(-1.0, 1.0);
        let seconds = if hero.grounded { tuning.ground_seconds } else { tuning.air_seconds };
        let most = tuning.run_speed / seconds * Ticks::DELTA;
        hero.velocity.x += (steering * tuning.run_speed - hero.velocity.x).clamp(-most, most);
        hero.facing = hero.facing.along(steering);
    }

    fn fall(&mut self, who: Player, input: Input) {
        let (jump, rise) = (&self.tuning.jump, self.heroes[who].velocity.y);
        let is_held = JUMP_BUTTONS.iter().any(|&button| input.down(button));
        let weight = match self.heroes[who].state() {
            HeroState::Jump | HeroState::Bounce if is_held && rise.abs() < jump.apex_speed => {
                jump.apex_gravity
            }
            HeroState::Jump | HeroState::Bounce if !is_held && rise > 0.0 => jump.release_gravity,
            _ => 1.0,
        };
        let pull = self.tuning.gravity * weight * Ticks::DELTA;
        self.heroes[who].velocity.y = match self.heroes[who].state() {
            // On the ground it has to go on feeling for it.
            HeroState::Dash => -pull * f32::from(self.heroes[who].grounded),
            HeroState::Slide => (rise - pull).max(-self.tuning.moves.slide_speed),
            _ => (rise - pull).max(-self.tuning.hero.fall_speed),
        };
    }

    /// Feet that only just miss the top of a ledge are lifted onto it.
    fn move_across(&mut self, who: Player, distance: f32) {
        let motion = vec2(distance, 0.0);
        let slide = self.slide(self.heroes[who].bounds(), motion, SOLID);
        if !slide.blocked.x {
            self.heroes[who].position = slide.centre;
        } else if let Some(position) = self.round_corner(who, motion, &[Vec2::Y]) {
            self.heroes[who].position = position;
        } else {
            (self.heroes[who].position, self.heroes[who].velocity.x) = (slide.centre, 0.0);
        }
    }

    /// A head that only just meets the edge of a ceiling is moved aside, but never backward.
    fn move_up_or_down(&mut self, who: Player, distance: f32, is_dropping: bool) {
        let (motion, before) = (vec2(0.0, distance), self.heroes[who].position);
        let mask = if distance < 0.0 && !is_dropping { PLATFORMS } else { SOLID };
        let slide = self.slide(self.heroes[who].bounds(), motion, mask);
        let sides: &[Vec2] = match self.heroes[who].velocity.x {
            0.0 => &[Vec2::X, Vec2::NEG_X],
            ..0.0 => &[Vec2::NEG_X],
            _ => &[Vec2::X],
        };
        let nudged =
            if slide.blocked.y && distance > 0.0 { self.round_corner(who, motion, sides) } else { None };
        self.heroes[who].position = nudged.unwrap_or(slide.centre);
        self.heroes[who].lift = self.land_on_lift(who, before.y);
        self.heroes[who].grounded = slide.blocked.y && distance < 0.0 || self.heroes[who].lift.is_some();
        if self.heroes[who].grounded {
            let hero = &mut self.heroes[who];
            hero.footing = hero.position.y;
            hero.respawn.stand(hero.position, hero.lift, &self.course);
        }
        if self.heroes[who].grounded || slide.blocked.y && nudged.is_none() {
            self.heroes[who].velocity.y = 0.0;
        }
    }

    /// Where `motion` ends after the least nudge toward one of `sides` that lets it pass.
    fn round_corner(&self, who: Player, motion: Vec2, sides: &[Vec2]) -> Option<Vec2> {
        let steps = 1..=(self.tuning.jump.nudge / NUDGE_STEP + 0.5) as u32;
        let mut nudges = steps.flat_map(|step| sides.iter().map(move |side| side * step as f32 * NUDGE_STEP));
        nudges.find_map(|nudge| {
            let aside = self.slide(self.heroes[who].bounds(), nudge, SOLID).centre;
            let slide = self.slide(Bounds::new(aside, Hero::SIZE), motion, SOLID);
            (!slide.blocked.any()).then_some(slide.centre)
        })
    }

    /// Puts the hero on the lift whose top its feet have met since it was at `height`.
    fn land_on_lift(&mut self, who: Player, height: f32) -> Option<usize> {
        let (now, bounds) = (self.core.timers.now(), self.heroes[who].bounds());
        let near =
            self.course.lifts.iter().enumerate().filter(|(_, lift)| lift.passes_near(bounds.centre, 1.5));
        for (index, lift) in near {
            let (top, feet) = (lift.top(now), bounds.min().y);
            let was_above = height - bounds.half.y >= top.y.min(lift.top(now - Ticks(1)).y) - LIFT_SLACK;
            if was_above
                && feet <= top.y
                && (bounds.centre.x - top.x).abs() < lift.width / 2.0 + bounds.half.x
            {
                self.heroes[who].position = self.slide(bounds, vec2(0.0, top.y - feet), SOLID).centre;
                return Some(index);
            }
        }
        None
    }
}
