//! Badges and confetti, beside the results of a run that has earned something.

use glam::{Vec2, vec2};

use super::column::WIDTH;
use crate::arcade::session::Ending;
use crate::arcade::shared::Shared;
use crate::arcade::view::Canvas;
use crate::arcade::view::theme::*;
use crate::games::kit::{Medal, Message, SeatColour};
use crate::scene::{Colour, Label, Rect};
use crate::sim::{Named, Random};

const BADGE: Vec2 = vec2(400.0, 40.0);
/// As many as fit under a full score table.
const MOST_BADGES: usize = 5;
const CONFETTI: usize = 90;
const CONFETTI_SECONDS: f32 = 3.5;
pub(super) const GEM: Colour = Colour::hex(0xff4fa8);

pub(super) fn colour_of(medal: Medal) -> Colour {
    [Colour::hex(0xc8763a), Colour::hex(0xd5dbe8), GOLD][medal.index()]
}

/// `age` is how long the results have been showing.
pub(super) fn draw(age: f32, shared: &Shared, canvas: &mut Canvas) {
    let (Some(ending), is_calm) = (&shared.session.ending, shared.saved.settings.reduced_motion) else {
        return;
    };
    let (badges, size) = (badges(ending, shared), canvas.scene.overlay.size());
    let is_record = ending.place == Some(0) && ending.entry.score.aid.is_none() || ending.is_best_time;
    if (is_record || !badges.is_empty()) && !is_calm {
        confetti(age, canvas);
    }
    for (row, (colour, words)) in badges.iter().take(MOST_BADGES).enumerate() {
        let late = if is_calm { 0.0 } else { (1.0 - (age - 0.25 * row as f32) / 0.3).clamp(0.0, 1.0) };
        let corner = vec2(size.x - BADGE.x - 20.0, 350.0 + (BADGE.y + 8.0) * row as f32 + 20.0 * late * late);
        let (rect, opacity) = (Rect::new(corner, BADGE), 1.0 - late);
        canvas.scene.overlay.panel(rect, 10.0, colour.faded(opacity));
        let label = Label::centre(rect.centre(), SMALL).colour(INK.faded(opacity));
        canvas.clipped(label, BADGE.x - 20.0, words);
    }
}

fn badges(Ending { news, .. }: &Ending, shared: &Shared) -> Vec<(Colour, String)> {
    let (language, plan) = (shared.language(), &shared.session.plan);
    let mut badges = Vec::new();
    badges.extend(
        news.medal.map(|medal| (colour_of(medal), language.text(&format!("medal-{}", medal.name())).into())),
    );
    let (game, gems) = (&shared.content.games[plan.game], shared.gems(plan));
    if news.gems > 0 {
        badges.push((
            GEM,
            language.say(Message::new("badge-gems").count("more", news.gems).count("all", gems)),
        ));
    }
    let opens = |needed: u32| (gems.saturating_sub(news.gems) + 1..=gems).contains(&needed);
    for listed in game.levels(plan.mode).iter().filter(|listed| listed.level.gems.is_some_and(opens)) {
        let name = language.level_name(game.cabinet.info, &listed.level.name);
        badges.push((GEM, language.say(Message::new("badge-unlocked").with("name", name))));
    }
    for challenge in game.challenges.list.iter().filter(|it| news.challenges.contains(&it.name)) {
        let done = Message::new("badge-challenge").with("name", language.text(&challenge.name));
        let prize = challenge
            .unlocks
            .iter()
            .map(|name| Message::new("badge-unlocked").with("name", prize(name, shared)));
        badges.extend(
            [done].into_iter().chain(prize).map(|message| (game.cabinet.info.colour, language.say(message))),
        );
    }
    badges
}

/// What to call a colour or a choice that a challenge unlocks.
pub(super) fn prize(name: &str, shared: &Shared) -> String {
    let kind = if SeatColour::named(name).is_some() { "colour" } else { "choice" };
    shared.text(&format!("{kind}-{name}")).into()
}

fn confetti(age: f32, canvas: &mut Canvas) {
    let (size, mut random) = (canvas.scene.overlay.size(), Random::new(1));
    for flake in (0..CONFETTI).filter(|_| age < CONFETTI_SECONDS) {
        let (x, speed, turn) = (
            random.between(WIDTH + 30.0, size.x - 30.0),
            random.between(0.35, 0.7),
            random.between(4.0, 9.0),
        );
        let at = vec2(x + (age * turn / 2.0).sin() * 16.0, size.y * (speed * age - random.between(0.0, 0.5)));
        let colour = Colour::from(SeatColour::ALL[flake % 7]).faded(CONFETTI_SECONDS - age);
        if (10.0..size.y - 10.0).contains(&at.y) {
            canvas.scene.overlay.panel(
                Rect::around(at, vec2(10.0, 2.0 + 8.0 * (age * turn).sin().abs())),
                1.0,
                colour,
            );
        }
    }
}
