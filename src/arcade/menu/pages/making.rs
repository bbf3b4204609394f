//! The pages of the editor: the way in, and a level's details.

use glam::IVec2;

use super::{Action, Item, MenuBuilder, MenuId};
use crate::arcade::editor::Property;
use crate::arcade::menu::adjustment::Adjustment;
use crate::arcade::menu::typing::Field;
use crate::arcade::plan::Trial;
use crate::arcade::view::theme::MEDIUM;
use crate::arcade::{LevelEntry, Plan};
use crate::games::kit::{Message, capitalised};
use crate::scene::font;

/// A new level for each game that has levels, a code to paste, and the player's own levels.
pub(super) fn entrance(menu @ MenuBuilder { shared, language }: MenuBuilder) -> Vec<Item> {
    let games = || 0..shared.content.games.len();
    let new = |plan: Plan| {
        let info = menu.info(plan.game);
        Item::new(language.text(info.title), Action::Edit(plan))
            .colour(info.colour)
            .value(language.text("make-new"))
            .help(language.text("make-new-help"))
    };
    let own = |plan: Plan| {
        let is_own = move |it: &&LevelEntry| {
            !it.shipped && plan.mode.borrows_levels.is_none_or(|_| it.file.starts_with(plan.mode.name))
        };
        menu.levels_of(&plan).iter().filter(is_own).map(move |listed| {
            let help = language.say(
                Message::new("make-own")
                    .with("game", language.game_and_mode(menu.info(plan.game), plan.mode))
                    .with("file", &listed.file),
            );
            Item::new(&listed.level.name, Action::Edit(Plan::new(plan.game, plan.mode, Some(listed.clone()))))
                .value(language.text(menu.info(plan.game).title))
                .colour(menu.info(plan.game).colour)
                .help(help)
        })
    };
    let firsts = games().filter_map(|game| menu.plans(game).find(|plan| plan.mode.has_levels));
    firsts
        .map(new)
        .chain([menu.item("make-paste", Action::Paste)])
        .chain(games().flat_map(|game| menu.plans(game)).flat_map(own))
        .collect()
}

pub(super) fn details(menu @ MenuBuilder { shared, language }: MenuBuilder) -> Vec<Item> {
    let Some(document) = &shared.document else { return Vec::new() };
    let (level, adjust) = (&document.draft.level, |property| Action::Adjust(Adjustment::Level(property)));
    let setting = level
        .setting
        .as_deref()
        .map_or("–".into(), |name| capitalised(language.get(&format!("setting-{name}")).unwrap_or(name)));
    let rules = menu.item("draft-rules", Action::Open(MenuId::Rules)).value(level.rules.len());
    let items = [
        Some(menu.item("draft-resume", Action::Close)),
        Some(menu.item("draft-play", Action::TryOut(Trial::FromTheStart))),
        Some(menu.item("menu-copy-code", Action::CopyCode)),
        Some(menu.item("draft-name", Action::Open(MenuId::Typing(Field::LevelName))).help(&level.name)),
        Some(
            menu.item("draft-hint", Action::Open(MenuId::Typing(Field::Hint)))
                .help(level.hint.as_deref().unwrap_or(language.text("draft-hint-help"))),
        ),
        Some(menu.item("draft-setting", adjust(Property::Setting)).value(setting)),
        (!document.cabinet.info.level_rules.is_empty()).then_some(rules),
        Some(menu.item("draft-width", adjust(Property::Size(IVec2::X))).value(level.size().x)),
        Some(menu.item("draft-height", adjust(Property::Size(IVec2::Y))).value(level.size().y)),
        Some(menu.item("draft-discard", Action::Discard)),
        Some(menu.item("menu-main", Action::Leave(Vec::new())).help(language.text("draft-saved"))),
    ];
    items.into_iter().flatten().collect()
}

/// Each word of a `rules:` heading, by the message `rule-WORD`.
pub(super) fn rules(menu @ MenuBuilder { shared, language }: MenuBuilder) -> Vec<Item> {
    let Some(document) = &shared.document else { return Vec::new() };
    let item = |&rule: &&'static str| {
        let message = format!("rule-{rule}");
        let item = menu.item(&message, Action::Adjust(Adjustment::Level(Property::Rule(rule))));
        let label = language.get(&message).map_or_else(|| capitalised(rule), Into::into);
        Item { label, ..item }.value(language.text(if document.draft.level.has_rule(rule) {
            "settings-on"
        } else {
            "settings-off"
        }))
    };
    document.cabinet.info.level_rules.iter().map(item).collect()
}

/// The end of what has been typed, with all of it below.
pub(super) fn typing(MenuBuilder { shared, .. }: MenuBuilder, field: Field) -> Vec<Item> {
    const ROOM: f32 = 300.0;
    let text = field.text(shared);
    let mut ends = text.char_indices().map(|(start, _)| &text[start..]);
    let end = ends.find(|end| font::width(end, MEDIUM) <= ROOM).unwrap_or_default().to_owned();
    vec![Item::new(end + "_", Action::Close).help(text)]
}
