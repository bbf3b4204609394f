//! The pages on which people join, and the one between the rounds of a party.

use super::{Action, Item, MenuBuilder, MenuId, Purpose};
use crate::arcade::menu::adjustment::Adjustment;
use crate::arcade::menu::typing::Field;
use crate::arcade::roster::Controller;
use crate::games::kit::{Message, Seat};
use crate::sim::Player;

fn seat_of(MenuBuilder { shared, .. }: MenuBuilder, player: Player) -> Seat {
    shared.roster.seats(&shared.saved.settings).swap_remove(player.index())
}

pub(super) fn name(menu: MenuBuilder, player: Player) -> String {
    seat_of(menu, player).called(player, menu.language).to_owned()
}

pub(super) fn table(menu @ MenuBuilder { shared, language }: MenuBuilder, purpose: &Purpose) -> Vec<Item> {
    let first = match purpose {
        Purpose::Company => vec![menu.item("players-done", Action::Close)],
        Purpose::Contest(plan) => {
            vec![menu.item("players-start", Action::Levels(*plan.clone())).help(plan.goal(language))]
        }
        Purpose::Party => vec![
            menu.item("players-start", Action::StartParty).help(language.text("menu-party-help")),
            menu.item("party-rounds", Action::Adjust(Adjustment::PartyRounds))
                .value(shared.saved.settings.party_rounds),
        ],
    };
    let seat = |(player, _)| {
        let item = Item::new(name(menu, player), Action::Open(MenuId::Seat(player)))
            .colour(seat_of(menu, player).colour);
        item.value(Seat::mark(player)).help(language.text("players-seat-help"))
    };
    let bot = (shared.roster.0.len() < Player::MOST).then(|| menu.item("players-add-bot", Action::AddBot));
    first.into_iter().chain(shared.roster.members().map(seat)).chain(bot).collect()
}

pub(super) fn seat(menu @ MenuBuilder { shared, language }: MenuBuilder, player: Player) -> Vec<Item> {
    let first = match shared.roster.0[player] {
        Controller::Bot(skill) => menu
            .item("seat-skill", Action::Adjust(Adjustment::Skill(player)))
            .value(language.text(&format!("skill-{}", skill.name()))),
        _ => menu
            .item("seat-name", Action::Open(MenuId::Typing(Field::Name(player))))
            .value(name(menu, player)),
    };
    let colour = format!("colour-{}", seat_of(menu, player).colour.name());
    let colour =
        menu.item("seat-colour", Action::Adjust(Adjustment::Colour(player))).value(language.text(&colour));
    vec![first, colour, menu.item("seat-remove", Action::Remove(player))]
}

pub(super) fn typing(menu: MenuBuilder, player: Player) -> Vec<Item> {
    let item =
        Item::new(menu.shared.saved.settings.name(player) + "_", Action::Adjust(Adjustment::Name(player)));
    vec![item.help(menu.language.say(Message::new("seat-typing").count("most", Seat::LONGEST_NAME as u32)))]
}

pub(super) fn standings(menu @ MenuBuilder { shared, language }: MenuBuilder) -> (String, Vec<Item>) {
    let Some(party) = &shared.party else { return (String::new(), Vec::new()) };
    let Some(next) = party.next_round() else {
        let winner = |player: Player| {
            Message::new("results-winner").with("name", party.seats[player].called(player, language))
        };
        let items = vec![
            menu.item("party-again", Action::StartParty),
            menu.item("menu-players", Action::Leave(vec![MenuId::Players(Purpose::Party)])),
            menu.item("menu-main", Action::Leave(Vec::new())),
        ];
        return (language.say(party.leader().map_or(Message::new("results-draw"), winner)), items);
    };
    let title =
        Message::new("party-round").with("round", party.played + 1).with("rounds", party.rounds.len());
    let play = Item::new(language.game_and_mode(menu.info(next.game), next.mode), Action::NextRound);
    let play = play.colour(menu.info(next.game).colour).help(next.goal(language));
    (language.say(title), vec![play, menu.item("party-leave", Action::Leave(Vec::new()))])
}
