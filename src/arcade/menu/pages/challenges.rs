//! The pages of the day's challenges, and of those that are done once.

use super::{Action, Item, MenuBuilder, records};
use crate::arcade::Plan;
use crate::arcade::menu::celebration::prize;
use crate::games::kit::{Challenge, Message};

pub(super) fn daily(menu @ MenuBuilder { shared, language }: MenuBuilder) -> Vec<Item> {
    let item = |plan: Plan| {
        let info = menu.info(plan.game);
        let twist = plan.daily.as_ref().and_then(|daily| daily.twist.as_ref());
        let label = language.text(twist.map_or(info.title, |twist| &twist.name));
        let best = records::stars(&records::best_scores(shared, &plan, &plan.key(&shared.content)));
        Item::new(label, Action::Play(plan.clone()))
            .colour(info.colour)
            .value(if best.is_empty() { language.text(info.title) } else { &best })
            .help(plan.goal(language))
    };
    let plans = shared.today.into_iter().flat_map(|date| {
        (0..shared.content.games.len()).map(move |game| Plan::daily(game, date, &shared.content))
    });
    plans.filter(Plan::is_scored).map(item).collect()
}

/// How many have been done, out of how many.
pub(super) fn count(MenuBuilder { shared, .. }: MenuBuilder) -> (usize, usize) {
    let all = shared.content.games.iter().flat_map(|game| &game.challenges.list);
    (all.clone().filter(|it| shared.saved.records.has_done(&it.name)).count(), all.count())
}

pub(super) fn list(menu @ MenuBuilder { shared, language }: MenuBuilder) -> Vec<Item> {
    let item = |(game, challenge): (usize, &Challenge)| {
        let info = menu.info(game);
        let mode = challenge.mode.as_ref().and_then(|name| info.mode(name).ok()).unwrap_or(&info.modes[0]);
        let task = language.get(&format!("{}-help", challenge.name)).unwrap_or_default();
        let help = match &challenge.unlocks {
            Some(name) => language
                .say(Message::new("challenge-unlocks").with("task", task).with("name", prize(name, shared))),
            None => task.into(),
        };
        let mark = if shared.saved.records.has_done(&challenge.name) { "✓" } else { "" };
        Item::new(language.text(&challenge.name), Action::Mode(Plan::new(game, mode, None)))
            .colour(info.colour)
            .value(mark)
            .help(help)
    };
    let games = shared.content.games.iter().enumerate();
    games.flat_map(|(place, game)| game.challenges.list.iter().map(move |it| (place, it))).map(item).collect()
}
