//! The values that left and right change.

use strum::VariantArray;

use crate::arcade::Settings;
use crate::arcade::looks::cycled;
use crate::arcade::roster::Controller;
use crate::arcade::shared::Shared;
use crate::games::kit::{SeatColour, Skill};
use crate::scene::Quality;
use crate::sim::{Named, Player};

const PARTY_LENGTHS: [u8; 4] = [4, 8, 12, 16];

#[derive(Clone, Copy, Debug)]
pub(in crate::arcade) enum Setting {
    Language,
    Look,
    Slider(usize),
    Quality,
    FullScreen,
    Vsync,
    MusicVolume,
    EffectsVolume,
    ReducedMotion,
    GameSpeed,
    PartyRounds,
    /// Goes through some ready-made names, for a player with no keyboard.
    Name(Player),
    Colour(Player),
    Skill(Player),
}

impl Setting {
    /// Moves it `by` one place, either way.
    pub(super) fn adjust(self, by: i32, shared: &mut Shared) {
        let percent =
            |value: &mut u8, least: u8| *value = (i32::from(*value) + by * 10).clamp(least.into(), 100) as u8;
        match self {
            Self::Language => {
                let tags = Vec::from_iter(
                    [None].into_iter().chain(shared.content.languages.keys().cloned().map(Some)),
                );
                let present = shared.asked_language.take().or(shared.saved.settings.language.clone());
                shared.change_settings(|it| it.language = cycled(&tags, &present, by));
                shared.choose_language();
            }
            Self::Look => shared.cycle_look(by),
            Self::Slider(index) => {
                shared.looks.nudge(index, by);
                shared.keep_slider(index);
            }
            Self::Quality => {
                shared.looks.asked_quality = None;
                let qualities =
                    Vec::from_iter([None].into_iter().chain(Quality::VARIANTS.iter().copied().map(Some)));
                shared.change_settings(|it| it.quality = cycled(&qualities, &it.quality, by));
            }
            Self::FullScreen => shared.change_settings(|it| it.full_screen ^= true),
            Self::Vsync => shared.change_settings(|it| it.vsync ^= true),
            Self::MusicVolume => shared.change_settings(|it| percent(&mut it.music_volume, 0)),
            Self::EffectsVolume => shared.change_settings(|it| percent(&mut it.effects_volume, 0)),
            Self::ReducedMotion => shared.change_settings(|it| it.reduced_motion ^= true),
            Self::GameSpeed => shared.change_settings(|it| percent(&mut it.game_speed, Settings::SLOWEST)),
            Self::PartyRounds => {
                shared.change_settings(|it| it.party_rounds = cycled(&PARTY_LENGTHS, &it.party_rounds, by))
            }
            Self::Name(player) => {
                let names = Vec::from_iter(
                    [""].into_iter().chain(shared.text("names-to-choose").split(' ')).map(String::from),
                );
                shared.change_settings(|it| it.rename(player, &cycled(&names, &it.name(player), by)));
            }
            Self::Colour(player) => {
                let seated = shared.roster.0.len();
                shared.change_settings(|it| recolour(it, player, seated, by));
            }
            Self::Skill(player) => {
                if let Controller::Bot(skill) = &mut shared.roster.0[player] {
                    *skill = cycled(Skill::ALL, skill, by);
                }
            }
        }
    }
}

/// Gives a player the next colour that none of those who are `seated` has.
fn recolour(settings: &mut Settings, player: Player, seated: usize, by: i32) {
    let mut colours = settings.colours();
    let is_free = |colour: &SeatColour| *colour == colours[player] || !colours[..seated].contains(colour);
    let next = cycled(&Vec::from_iter(SeatColour::ALL.iter().copied().filter(is_free)), &colours[player], by);
    let holder = colours.iter().position(|&colour| colour == next).expect("every colour is listed");
    colours.swap(player.index(), holder);
    settings.colours = colours[..Player::MOST].into();
}
