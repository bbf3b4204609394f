//! What RGB tells the inspector, `cubecade sim` and random play.

use serde_json::json;

use super::rules::{cube_of, owner_of};
use super::stage::{self, Row};
use super::{Rgb, Tuning, autopilot};
use crate::games::kit::Contradiction;
use crate::prelude::*;

impl Tools for Rgb {
    fn retune(&mut self, tuning: Tuning) -> bool {
        let round = |it: Tuning| {
            (it.round_seconds, it.rush.longest_absence_seconds, it.rush.cubes, it.duel.seconds, it.duel.cubes)
        };
        let fits = round(tuning) == round(self.tuning);
        self.tuning = if fits { tuning } else { self.tuning };
        fits
    }

    fn report(&self) -> impl Serialize {
        json!({
            "target": self.target,
            "cubes": self.cubes,
            "task": self.task,
            "ticks_left": self.left(),
            "worth": self.worth(),
            "tally": self.tally,
        })
    }

    fn fingerprint(&self) -> impl Serialize {
        (self.target, &self.cubes)
    }

    fn check_tuning(tuning: &Tuning) -> Result<(), Contradiction> {
        tuning.check()
    }

    fn autopilot(&self) -> Pilot<Self> {
        self.bot(Bot { player: Player::ONE, skill: Skill::Hard, random: Random::new(0) })
    }

    fn bot(&self, bot: Bot) -> Pilot<Self> {
        let mut pilot = autopilot::Autopilot::new(bot);
        Box::new(move |round| pilot.react(round))
    }

    fn subjects(&self) -> Vec<Subject> {
        let cube = |cube| Subject { owner: owner_of(cube), position: Row::of(self).centre(cube) };
        let round = Subject { owner: Owner::GAME, position: stage::TARGET };
        [round].into_iter().chain((0..self.cubes.len()).map(cube)).collect()
    }

    fn inspect(&self, subject: Owner) -> Insight {
        if subject != Owner::GAME {
            let (cube, timers) = (cube_of(subject), &self.core.timers);
            let insight = Insight::of("cube").numbered(cube + 1);
            return insight.fact("colour", <&str>::from(self.cubes[cube])).timers(timers, subject);
        }
        Insight::of("round")
            .fact("target", <&str>::from(self.target))
            .fact("streak", self.tally.streak)
            .fact("a sequence scores", self.worth())
            .fact("colours last", format_args!("× {:.2}", self.tempo))
            .machine(&self.machine)
            .timers(&self.core.timers, Owner::GAME)
    }

    fn audit(&self) -> Result<(), String> {
        let clicks = self.pads.iter().filter(|pad| pad.click.is_some()).count();
        let locks = Player::ALL.into_iter().filter_map(|player| self.lock_out(player)).count();
        let of_rush =
            self.rush().map_or(0, |rush| 1 + usize::from(rush.longest_absence_seconds.ticks() > Ticks(0)));
        let routines = clicks
            + locks
            + if self.is_over() { 0 } else { ["sequence", "clock"].len() + of_rush + self.cubes.len() };
        if self.core.timers.len() != routines {
            Err(format!("{} routines are running, and not {routines}", self.core.timers.len()))
        } else if self.is_over() != (self.left() == Ticks(0)) {
            Err(format!("the round is {:?} with {} left", self.machine.state(), self.left()))
        } else if self.scored > Some(self.deadline) {
            Err("a point was scored after the end".into())
        } else {
            Ok(())
        }
    }
}
