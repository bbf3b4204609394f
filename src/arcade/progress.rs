//! What the player has opened and chosen: levels by gems, and heroes and colours by challenges.

use std::sync::Arc;

use super::records::mode_key;
use super::run::{Driver, Replay};
use super::shared::Shared;
use super::{LevelEntry, Plan};
use crate::games::kit::{Challenge, Info, ModeOption, Outcome};

impl Shared {
    /// The challenge that has yet to be done before a colour or a choice with this name can be had.
    pub fn lock_on(&self, name: &str) -> Option<&Challenge> {
        let mut challenges = self.content.games.iter().flat_map(|game| &game.challenges.list);
        challenges.find(|it| it.unlocks.as_deref() == Some(name) && !self.saved.records.has_done(&it.name))
    }

    /// How many gems the player has from the levels of a plan's mode.
    pub fn gems(&self, plan: &Plan) -> u32 {
        self.saved.records.all_gems(&mode_key(self.content.games[plan.game].cabinet.info, plan.mode))
    }

    /// Whether there are gems enough for a level. A contest asks for none.
    pub fn is_open(&self, plan: &Plan, listed: &LevelEntry) -> bool {
        !plan.is_scored() || listed.level.gems.is_none_or(|needed| self.gems(plan) >= needed)
    }

    /// What the settings have for an option, locked or not.
    pub fn choice(&self, game: &Info, option: &ModeOption) -> (&'static str, &'static [&'static str]) {
        let stored = self.saved.settings.options.get(&format!("{}.{}", game.name, option.name));
        let found =
            option.choices.iter().find(|(name, _)| stored.is_some_and(|it| it.eq_ignore_ascii_case(name)));
        *found.unwrap_or(&option.choices[0])
    }

    /// A plan from the menus, with the player's choices. Those that are locked stay as usual.
    pub fn with_choices(&self, plan: Plan) -> Plan {
        let game = self.content.games[plan.game].cabinet.info;
        let unusual = |option| {
            Some(self.choice(game, option))
                .filter(|it| *it != option.choices[0] && self.lock_on(it.0).is_none())
        };
        let options = plan.mode.options.iter().filter(|_| plan.daily.is_none() && plan.ghost.is_none());
        Plan { choices: options.filter_map(unusual).collect(), ..plan }
    }

    /// The ghost that goes along with a plan: its own, or the player's best win on that very level.
    pub fn ghost_for(&self, plan: &Plan) -> Option<Arc<Replay>> {
        let listed = plan.listed(&self.content);
        let name = plan.best_name(&self.content);
        let is_wanted = plan.mode.has_ghost && self.saved.settings.ghosts && plan.driver == Driver::Player;
        let best = self.saved.replays.get(&name).filter(|best| {
            is_wanted && best.outcome == Outcome::Won && best.level == listed.map(|it| it.level.to_string())
        });
        plan.ghost.clone().or_else(|| best.cloned().map(Arc::new))
    }
}
