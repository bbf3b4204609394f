//! The pages of scores and replays.

use super::{Action, Item, MenuBuilder};
use crate::arcade::Plan;
use crate::arcade::records::{Score, mode_key, table_name};
use crate::arcade::run::Replay;
use crate::arcade::shared::Shared;
use crate::games::kit::{Message, Outcome};

/// The names of a mode's levels in the order of its menu, and then of any others that have scores.
fn level_names<'a>(shared: &'a Shared, plan: &Plan, key: &str) -> Vec<&'a str> {
    let listed = shared.content.games[plan.game].levels(plan.mode);
    let mut names: Vec<_> = listed.iter().map(|listed| listed.level.name.as_str()).collect();
    let mut others = shared.saved.records.levels_scored(key);
    others.retain(|name| !names.contains(name));
    names.extend(others);
    names
}

/// The best score of a mode, or of each of its levels.
pub(in crate::arcade::menu) fn best_scores(shared: &Shared, plan: &Plan, key: &str) -> Vec<Score> {
    let levels = [None].into_iter().chain(level_names(shared, plan, key).into_iter().map(Some));
    let best = |level| shared.saved.records.scores(&table_name(key, level), false).first();
    levels.filter_map(best).cloned().collect()
}

/// The sum of some scores, if there are any.
pub(super) fn stars(scores: &[Score]) -> String {
    let total = scores.iter().map(|score| u64::from(score.points)).reduce(|sum, points| sum + points);
    total.map_or(String::new(), |total| format!("★ {total}"))
}

fn all_plans(menu: MenuBuilder<'_>) -> impl Iterator<Item = Plan> {
    (0..menu.shared.content.games.len()).flat_map(move |game| menu.plans(game))
}

/// Each mode's tables, and after them those of its other choices, days and editions that have any score.
pub(super) fn tables(menu @ MenuBuilder { shared, language }: MenuBuilder) -> Vec<Item> {
    let item = |(plan, key): (Plan, String)| {
        let (info, value) = (menu.info(plan.game), stars(&best_scores(shared, &plan, &key)));
        let (action, help) = match level_names(shared, &plan, &key)[..] {
            [] => (Action::Table(plan.clone(), key.clone()), ""),
            [only] => (Action::Table(plan.clone(), table_name(&key, Some(only))), ""),
            _ => (Action::Tables(plan.clone(), key.clone()), language.text("scores-by-level")),
        };
        let (plain, mut parts) = (mode_key(info, plan.mode), key.split('+'));
        let is_old = parts.next() != Some(&plain);
        let own = parts.map(|part| language.get(&format!("choice-{part}")).unwrap_or(part));
        let own = Vec::from_iter(is_old.then(|| language.text("scores-old-rules")).into_iter().chain(own));
        let label = if own.is_empty() {
            language.game_and_mode(info, plan.mode)
        } else {
            format!("  {}", own.join(", "))
        };
        Item::new(label, action).value(value).help(if is_old {
            language.text("scores-old-rules-help")
        } else {
            help
        })
    };
    let keys = |plan: Plan| {
        let (info, plain) = (menu.info(plan.game), plan.key(&shared.content));
        let mut others = shared.saved.records.keys_of(info, plan.mode);
        others.remove(&plain);
        [plain].into_iter().chain(others.into_iter().rev()).map(move |key| (plan.clone(), key))
    };
    all_plans(menu).filter(Plan::is_scored).flat_map(keys).map(item).collect()
}

pub(super) fn level_tables(
    menu @ MenuBuilder { shared, language }: MenuBuilder,
    of: &Plan,
    key: &str,
) -> Vec<Item> {
    let item = |(index, name): (usize, &str)| {
        let plan = Plan::new(of.game, of.mode, menu.levels_of(of).get(index).cloned());
        let table = table_name(key, Some(name));
        let best = shared.saved.records.scores(&table, false).get(..1).unwrap_or_default();
        Item::new(language.level_name(menu.info(of.game), name), Action::Table(plan, table))
            .value(stars(best))
    };
    level_names(shared, of, key).into_iter().enumerate().map(item).collect()
}

/// In the order of the games and their modes, the last run first.
pub(super) fn replays(menu @ MenuBuilder { shared, language }: MenuBuilder) -> Vec<Item> {
    let item = |(name, replay): (&String, &Replay)| {
        let is_its = |plan: &Plan| menu.info(plan.game).name == replay.game && plan.mode.name == replay.mode;
        let (order, plan) = all_plans(menu).enumerate().find(|(_, plan)| is_its(plan)).unzip();
        let mode = plan
            .as_ref()
            .map_or(replay.game.clone(), |plan| language.game_and_mode(menu.info(plan.game), plan.mode));
        let level =
            plan.zip(replay.level_name()).map(|(plan, name)| language.level_name(menu.info(plan.game), name));
        let (label, which) = match name.rsplit('-').next() {
            Some("last") => (mode.as_str(), "replays-last"),
            Some("best") => (level.unwrap_or(&mode), "replays-best"),
            _ => (name.as_str(), ""),
        };
        let ending = Message::new(match replay.outcome {
            Outcome::Playing => "replays-left",
            Outcome::Won => "replays-won",
            Outcome::Lost => "replays-lost",
            Outcome::Finished => "replays-finished",
        });
        let help =
            ending.with("mode", &mode).with("time", replay.input_log.end()).count("score", replay.score);
        let item = Item::new(label, Action::Watch(name.clone()))
            .value(language.text(which))
            .help(language.say(help));
        ((which.is_empty(), order, which != "replays-last"), item)
    };
    let mut rows: Vec<_> = shared.saved.replays.iter().map(item).collect();
    rows.sort_by_key(|&(order, _)| order);
    rows.into_iter().map(|(_, item)| item).collect()
}
