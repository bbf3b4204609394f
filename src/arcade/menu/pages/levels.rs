//! The list of a mode's levels, with their medals, gems and best times.

use super::{Action, Item, MenuBuilder};
use crate::arcade::menu::celebration::colour_of;
use crate::arcade::menu::scores::par_value;
use crate::arcade::records::mode_key;
use crate::arcade::{LevelEntry, Plan};
use crate::games::kit::Message;
use crate::scene::Colour;
use crate::sim::Named;

/// Where a medal will go.
const NO_MEDAL: Colour = Colour::hex(0x2c3152);

/// The place of the first level that is open and has not been won yet.
pub(super) fn first_unbeaten(menu @ MenuBuilder { shared, .. }: MenuBuilder, of: &Plan) -> usize {
    let (records, key) = (&shared.saved.records, mode_key(menu.info(of.game), of.mode));
    let is_unbeaten = |listed: &LevelEntry| {
        records.medal(&key, &listed.key()).is_none() && records.best_time(&key, &listed.key()).is_none()
    };
    menu.levels_of(of)
        .iter()
        .position(|listed| is_unbeaten(listed) && shared.is_open(of, listed))
        .unwrap_or(0)
}

pub(super) fn list(menu @ MenuBuilder { shared, language }: MenuBuilder, of: &Plan) -> Vec<Item> {
    let (info, records) = (menu.info(of.game), &shared.saved.records);
    let (plain, chosen) = (mode_key(info, of.mode), shared.with_choices(of.clone()).key(&shared.content));
    let item = |(listed, number): (&LevelEntry, u32)| {
        let label = format!("{number:02} {}", language.level_name(info, &listed.level.name));
        let (plan, key) = (Plan::new(of.game, of.mode, Some(listed.clone())), listed.key());
        if let Some(needed) = listed.level.gems.filter(|_| !shared.is_open(of, listed)) {
            let help =
                Message::new("levels-locked-help").count("needed", needed).count("gems", shared.gems(of));
            let value = Message::new("levels-locked").count("needed", needed);
            return Item::new(label, Action::Show(plan))
                .colour(NO_MEDAL)
                .value(language.say(value))
                .help(language.say(help));
        }
        let (item, medal) = (Item::new(label, Action::Play(plan)), records.medal(&plain, &key));
        let Some(par) = listed.level.par.filter(|_| of.is_scored() && of.mode.borrows_levels.is_none())
        else {
            let best = records.best_time(&chosen, &key).map_or(String::new(), |best| format!("✓ {best}"));
            return item.value(best).help(of.goal(language));
        };
        let help = Message::new(
            ["levels-no-medal", "levels-bronze", "levels-silver", "levels-gold"]
                [medal.map_or(0, |it| it.index() + 1)],
        );
        let best = records.best_time(&chosen, &key).map_or("–".into(), |best| best.to_string());
        let value = "◆".repeat(records.gems(&plain, &key).min(5) as usize)
            + " "
            + ["", "★", "★★", "★★★"][medal.map_or(0, |it| it.index() + 1)];
        item.colour(medal.map_or(NO_MEDAL, colour_of))
            .value(value.trim())
            .help(language.say(help.with("par", par_value(par)).with("best", best)))
    };
    menu.levels_of(of).iter().zip(1..).map(item).collect()
}
