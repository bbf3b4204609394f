//! The hero's state machine: when a jump starts, and what a blow does.

use super::course::{Course, rule, standing_in};
use super::respawn::Respawn;
use super::{Event, Facing, Platformer, Timer, Tuning};
use crate::prelude::*;

pub(super) const JUMP_BUTTONS: [Button; 2] = [Button::Jump, Button::Up];
/// Backward and up.
const KNOCK_BACK: Vec2 = vec2(4.0, 9.0);
/// The goal is worth more for each second that is left of these.
const BONUS_SECONDS: u32 = 60;

/// A player.
#[data]
pub struct Hero {
    /// The middle of its box.
    pub position: Vec2,
    /// In cells a second, without that of a lift that carries it.
    pub velocity: Vec2,
    /// Which way it looks.
    pub facing: Facing,
    /// Whether it stands on something.
    pub grounded: bool,
    /// How many more blows it can take.
    pub hearts: u32,
    pub(super) respawn: Respawn,
    /// Its pose.
    pub animator: Animator<Pose>,
    pub(super) machine: Machine<HeroState>,
    /// Its position before the last tick.
    pub(super) previous: Vec2,
    /// Its height when it last stood, or left a spring.
    pub(super) footing: f32,
    /// The lift that it stands on.
    pub(super) lift: Option<usize>,
    /// Whether it has dashed since it last stood, bounced or left a wall.
    pub(super) has_dashed: bool,
    /// Its stomps since it last stood.
    pub(super) chain: u32,
    /// What it ran into in this tick, until the machine has answered.
    pub(super) touched: Option<Touch>,
}

impl Hero {
    /// The width and height of its box.
    pub const SIZE: Vec2 = vec2(0.625, 0.9375);

    pub(super) fn new(course: &Course, tuning: &Tuning) -> Self {
        let checkpoint = course.level.player();
        let position = standing_in(checkpoint, Self::SIZE);
        let grounded = course.supports(Bounds::new(position, Self::SIZE));
        Self {
            position,
            velocity: Vec2::ZERO,
            facing: Facing::Right,
            grounded,
            hearts: tuning.hero.hearts,
            respawn: Respawn::new(checkpoint),
            animator: Animator::default(),
            machine: Machine::new(if grounded { Ground } else { Fall }),
            previous: position,
            footing: position.y,
            lift: None,
            chain: 0,
            has_dashed: false,
            touched: None,
        }
    }

    /// Who owns the timers of a player's hero.
    pub fn owner(player: Player) -> Owner {
        Owner::new(player.index())
    }

    /// What it is doing.
    pub fn state(&self) -> HeroState {
        self.machine.state()
    }

    /// The cell of the last checkpoint that it touched, or of the start.
    pub fn checkpoint(&self) -> IVec2 {
        self.respawn.checkpoint
    }

    pub(super) fn bounds(&self) -> Bounds {
        Bounds::new(self.position, Self::SIZE)
    }

    /// Whether it is on the course, and can touch things and be seen.
    pub(super) fn is_in_play(&self) -> bool {
        !matches!(self.state(), Away | Dead | Won)
    }
}

/// What the hero can learn.
#[data(Copy, Eq)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Move {
    Dash,
    WallJump,
}

/// What can cost a heart, or in a race the toll.
#[data(Copy, Eq, strum::Display)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Blow {
    Monster,
    Spikes,
    Pit,
    LeftBehind,
}

/// Something that the hero runs into, and that changes its state.
#[data(Copy)]
pub(super) enum Touch {
    Head,
    Spring(IVec2),
    Blow(Blow),
    Goal,
}

/// What the hero is doing.
#[data(Copy, Eq, Hash)]
#[serde(rename_all = "snake_case")]
pub enum HeroState {
    /// Standing or running.
    Ground,
    /// Just off a ledge, and still able to jump.
    Grace,
    /// In a jump, whose height the button decides.
    Jump,
    /// The same, off a monster's head.
    Bounce,
    /// Thrown by the spring in this cell.
    Sprung(IVec2),
    /// Fast and level.
    Dash,
    /// On the way down a wall that it presses against.
    Slide,
    /// Just off a wall, and going away from it.
    Kick,
    /// On the way down.
    Fall,
    /// Knocked back by a monster.
    Hurt,
    /// On the way back to the checkpoint, or up to the leader of a race.
    Away,
    /// Out of hearts.
    Dead,
    /// At the goal.
    Won,
}
use HeroState::*;

#[state_machine(game.heroes[me.index()].machine, animator = game.heroes[me.index()].animator)]
impl State for HeroState {
    fn next(self, game: &Platformer, me: Owner, state: Progress) -> Option<Change<Self>> {
        let who = Player::ALL[me.index()];
        let (Hero { grounded, touched, hearts, .. }, Tuning { hero, jump, moves, .. }) =
            (&game.heroes[who], &game.tuning);
        let (speed, left) = (-game.heroes[who].velocity.y, hearts.saturating_sub(1));
        let wants_jump = game.core.timers.has(me, Timer::JumpBuffer);
        match self {
            _ if let Some(touch) = *touched => match touch {
                Touch::Head => Bounce.because("stomped a monster"),
                Touch::Spring(cell) => Sprung(cell).because("touched a spring"),
                Touch::Blow(Blow::LeftBehind) => Away.because("left behind"),
                Touch::Blow(Blow::Monster) if game.race.is_some() => Hurt.because("knocked back"),
                Touch::Blow(_) if game.race.is_some() => Away.because("off the course"),
                Touch::Blow(by) if !game.costs_a_heart(by) => Away.because("fell, and loses only time"),
                Touch::Blow(_) if left == 0 => Dead.because("lost the last heart"),
                Touch::Blow(Blow::Monster) => Hurt.because("hurt by a monster, with {left} left"),
                Touch::Blow(Blow::Spikes) => Away.because("hurt by spikes, with {left} left"),
                Touch::Blow(Blow::Pit) => Away.because("fell in a pit, with {left} left"),
                Touch::Goal => Won.because("reached the goal"),
            },
            Ground | Grace | Jump | Bounce | Sprung(_) | Fall | Slide | Kick if game.starts_dash(who) => {
                Dash.because("dash pressed")
            }
            Dash if state.lasted(moves.dash_seconds) && *grounded => Ground.because("the dash is over"),
            Dash if state.lasted(moves.dash_seconds) => Fall.because("the dash is over"),
            // The tick that left the ledge is already over, so it does not count.
            Grace if state.lasted(jump.grace_seconds.ticks() + Ticks(1)) => Fall.because("coyote time is up"),
            Ground | Grace if wants_jump => Jump.because("jump pressed"),
            Ground if !grounded => Grace.because("no ground"),
            Grace | Jump | Bounce | Sprung(_) | Fall | Slide | Kick if *grounded => Ground.because("landed"),
            Jump | Bounce | Sprung(_) | Fall | Slide if wants_jump && game.wall_beside(who).is_some() => {
                Kick.because("jump pressed at a wall")
            }
            Kick if state.lasted(moves.kick_seconds) => Jump.because("clear of the wall"),
            Fall if speed > 0.0 && game.presses_wall(who) => Slide.because("pressed against a wall"),
            Slide if !game.presses_wall(who) => Fall.because("let go"),
            Jump | Bounce | Sprung(_) if speed > jump.apex_speed => Fall.because("falling {speed:.1} fast"),
            Hurt if state.lasted(hero.stun_seconds) => Fall.because("recovered"),
            Away if let Some(rally) = game.rally => {
                match rally.is_firm && state.lasted(hero.return_seconds) {
                    true => Fall.because("up with the leader"),
                    false => None,
                }
            }
            Away if state.lasted(hero.return_seconds) => Fall.because("back at the checkpoint"),
            Ground | Grace | Jump | Bounce | Sprung(_) | Dash | Slide | Kick | Fall | Hurt | Away | Dead
            | Won => None,
        }
    }

    fn enter(self, game: &mut Platformer, me: Owner, why: Why<Self>) {
        let (who, Tuning { hero, jump, moves, points, race, .. }) = (Player::ALL[me.index()], game.tuning);
        if let Some(Touch::Blow(by)) = game.heroes[who].touched.take() {
            match game.race {
                None => game.heroes[who].hearts -= u32::from(game.costs_a_heart(by)),
                Some(_) if self == Away => game.pay_toll(who),
                Some(_) => {}
            }
            game.mishaps += 1;
            game.emit_for(who, Event::Hurt { by });
        }
        game.heroes[who].has_dashed &= !matches!(self, Ground | Bounce | Sprung(_) | Kick | Away);
        game.heroes[who].animator.set(Param::Dashing, self == Dash);
        match self {
            Ground => {
                game.heroes[who].chain = 0;
                game.emit_for(who, Event::Landed);
            }
            Dash => {
                let (steering, hero) = (game.input_of(who).direction().x, &mut game.heroes[who]);
                (hero.facing, hero.has_dashed) = (hero.facing.along(steering), true);
                let until_next = moves.dash_seconds.ticks() + moves.dash_recharge_seconds.ticks();
                game.core.timers.restart(me, until_next, Timer::DashRecharge);
                game.emit_for(who, Event::Dashed);
            }
            Kick => {
                let away = -game.wall_beside(who).map_or(0.0, Facing::sign);
                game.launch(who, moves.kick_height);
                let own = &mut game.heroes[who];
                (own.velocity.x, own.facing, own.footing) =
                    (away * hero.run_speed, own.facing.along(away), own.position.y);
                game.emit_for(who, Event::Jumped);
            }
            Jump if why.from == Some(Kick) => {}
            Jump => {
                game.launch(who, jump.height);
                game.emit_for(who, Event::Jumped);
            }
            Bounce => game.launch(who, jump.stomp_height),
            Sprung(cell) => {
                game.launch(who, jump.spring_height);
                game.heroes[who].footing = game.heroes[who].position.y;
                game.emit_for(who, Event::Sprung { cell });
            }
            Grace | Slide | Fall | Away => {}
            Hurt => {
                game.heroes[who].velocity = KNOCK_BACK * vec2(-game.heroes[who].facing.sign(), 1.0);
                game.heroes[who].animator.trigger(Param::GotHit);
                game.core.timers.restart(me, hero.invulnerable_seconds, Timer::Invulnerable);
            }
            Dead => {
                game.heroes[who].animator.set(Param::Dead, true);
                game.core.end(Outcome::Lost);
                game.emit_for(who, Event::Died);
            }
            Won => {
                let seconds_left = BONUS_SECONDS.saturating_sub(game.core.timers.now().0 / Ticks::PER_SECOND);
                let points =
                    if game.race.is_some() { race.flag } else { points.goal + points.second * seconds_left };
                game.core.award_to(who, points);
                if game.race.is_none() {
                    game.core.end(Outcome::Won);
                }
                game.heroes[who].animator.set(Param::Won, true);
                game.emit_for(who, Event::Won { points });
            }
        }
    }

    fn exit(self, game: &mut Platformer, me: Owner) {
        if self == Dash {
            let hero = &mut game.heroes[me.index()];
            hero.velocity.x = hero.velocity.x.clamp(-game.tuning.hero.run_speed, game.tuning.hero.run_speed);
        } else if self == Away {
            let who = Player::ALL[me.index()];
            let hero = &mut game.heroes[who];
            let position = match game.tuning.hero.returns_to_safety {
                _ if let Some(rally) = game.rally => rally.position,
                true => hero.respawn.position(&game.course, game.core.timers.now()),
                false => standing_in(hero.checkpoint(), Hero::SIZE),
            };
            (hero.position, hero.previous, hero.footing) = (position, position, position.y);
            (hero.velocity, hero.grounded, hero.lift) =
                (Vec2::ZERO, false, game.rally.and_then(|rally| rally.lift));
            game.core.timers.restart(me, game.tuning.hero.invulnerable_seconds, Timer::Invulnerable);
            game.emit_for(who, Event::Returned);
        }
    }
}

impl Platformer {
    pub(super) fn step_hero(&mut self, who: Player) {
        let input = self.input_of(who);
        self.heroes[who].previous = self.heroes[who].position;
        if JUMP_BUTTONS.iter().any(|&button| input.pressed(button)) {
            self.core.timers.restart(Hero::owner(who), self.tuning.jump.buffer_seconds, Timer::JumpBuffer);
        }
        self.ride_lift(who);
        fsm::think::<HeroState>(self, Hero::owner(who));
        self.move_hero(who, input);
        fsm::think::<HeroState>(self, Hero::owner(who));

        let Hero { animator, velocity, grounded, .. } = &mut self.heroes[who];
        animator.set(Param::Chase, velocity.x.abs() > self.tuning.hero.run_speed / 2.0);
        animator.set(Param::WalkSpeed, velocity.x as i16);
        animator.set(Param::Rising, !*grounded && velocity.y > 0.0);
        animator.set(Param::Falling, !*grounded && velocity.y <= 0.0);
        animator.update(self.core.timers.now());
    }

    pub(super) fn can_dash(&self, who: Player) -> bool {
        self.has_move(Move::Dash)
            && !self.heroes[who].has_dashed
            && !self.core.timers.has(Hero::owner(who), Timer::DashRecharge)
    }

    fn starts_dash(&self, who: Player) -> bool {
        self.input_of(who).pressed(Button::Dash) && self.can_dash(who)
    }

    fn costs_a_heart(&self, blow: Blow) -> bool {
        blow == Blow::Monster || !self.course.level.has_rule(rule::FORGIVING)
    }

    fn launch(&mut self, who: Player, height: f32) {
        self.core.timers.cancel_kind(Hero::owner(who), Timer::JumpBuffer);
        self.heroes[who].velocity.y = self.tuning.launch_speed(height);
        (self.heroes[who].grounded, self.heroes[who].lift) = (false, None);
    }
}
