//! The values that left and right change.

use strum::VariantArray;

use crate::arcade::Settings;
use crate::arcade::editor::Property;
use crate::arcade::looks::cycled;
use crate::arcade::roster::Controller;
use crate::arcade::shared::Shared;
use crate::games::kit::{ModeOption, SeatColour, Skill};
use crate::scene::Quality;
use crate::sim::{Named, Player};

const PARTY_LENGTHS: [u8; 4] = [4, 8, 12, 16];

#[derive(Clone, Copy, Debug)]
pub(in crate::arcade) enum Adjustment {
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
    Ghosts,
    /// An option of the game at this place.
    Option(usize, &'static ModeOption),
    /// Goes through some ready-made names, for a player with no keyboard.
    Name(Player),
    Colour(Player),
    Skill(Player),
    /// Of the level in the editor.
    Level(Property),
}

impl Adjustment {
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
            Self::Level(property) => {
                shared.document.iter_mut().for_each(|document| document.adjust(property, by, &shared.content))
            }
            Self::Ghosts => shared.change_settings(|it| it.ghosts ^= true),
            Self::Option(game, option) => {
                let game = shared.content.games[game].cabinet.info;
                let (next, _) = cycled(option.choices, &shared.choice(game, option), by);
                shared.change_settings(|it| {
                    _ = it.options.insert(format!("{}.{}", game.name, option.name), next.into())
                });
            }
            Self::Name(player) => {
                let names = Vec::from_iter(
                    [""].into_iter().chain(shared.text("names-to-choose").split(' ')).map(String::from),
                );
                shared.change_settings(|it| it.rename(player, &cycled(&names, &it.name(player), by)));
            }
            Self::Colour(player) => {
                let (seated, colours) = (shared.roster.0.len(), shared.saved.settings.colours());
                let is_free =
                    |it: &SeatColour| shared.lock_on(it.name()).is_none() && !colours[..seated].contains(it);
                let choices =
                    SeatColour::ALL.iter().copied().filter(|it| *it == colours[player] || is_free(it));
                let next = cycled(&Vec::from_iter(choices), &colours[player], by);
                shared.change_settings(|it| recolour(it, player, next));
            }
            Self::Skill(player) => {
                if let Controller::Bot(skill) = &mut shared.roster.0[player] {
                    *skill = cycled(Skill::ALL, skill, by);
                }
            }
        }
    }
}

/// Gives a player a colour. An empty seat that had it gets theirs.
fn recolour(settings: &mut Settings, player: Player, next: SeatColour) {
    let mut colours = settings.colours();
    let holder = colours.iter().position(|&colour| colour == next).expect("every colour is listed");
    colours.swap(player.index(), holder);
    settings.colours = colours[..Player::MOST].into();
}
