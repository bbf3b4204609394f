//! The pages of settings and keys.

use super::{Action, Item, MenuBuilder, MenuId};
use crate::arcade::menu::adjustment::Adjustment;
use crate::arcade::{Control, Device, Key, Side};
use crate::games::kit::{Info, Message, ModeOption};
use crate::scene::Quality;
use crate::sim::{Button, Player};

/// The options of all a game's modes, each once.
pub(super) fn of_game(menu @ MenuBuilder { shared, language }: MenuBuilder, game: usize) -> Vec<Item> {
    let (info, mut seen) = (menu.info(game), std::collections::BTreeSet::new());
    let item = |option: &'static ModeOption| {
        let (choice, _) = shared.choice(info, option);
        let item = menu.item(
            &format!("{}-option-{}", info.name, option.name),
            Action::Adjust(Adjustment::Option(game, option)),
        );
        let name = language.get(&format!("choice-{choice}")).unwrap_or(choice);
        match (shared.lock_on(choice), language.get(&format!("choice-{choice}-help"))) {
            (Some(lock), _) => {
                item.value(language.say(Message::new("options-locked").with("name", name))).help(
                    language.say(
                        Message::new("options-locked-help")
                            .with("task", language.text(&format!("{}-help", lock.name))),
                    ),
                )
            }
            (None, Some(help)) => item.value(name).help(help),
            (None, None) => item.value(name),
        }
    };
    info.modes
        .iter()
        .flat_map(|mode| mode.options)
        .filter(|option| seen.insert(option.name))
        .map(item)
        .collect()
}

pub(super) fn settings(menu @ MenuBuilder { shared, language }: MenuBuilder) -> Vec<Item> {
    let (settings, looks) = (&shared.saved.settings, &shared.looks);
    let item = |message, setting| menu.item(message, Action::Adjust(setting));
    let switch = |message, setting, is_on| {
        item(message, setting).value(language.text(if is_on { "settings-on" } else { "settings-off" }))
    };
    let percent = |message, setting, value: u8| item(message, setting).value(format!("{value}%"));
    let is_chosen = shared.asked_language.is_some() || settings.language.is_some();
    let first = [
        menu.item("menu-keys", Action::Open(MenuId::Keys(None))),
        item("settings-language", Adjustment::Language).value(language.text(if is_chosen {
            "language-name"
        } else {
            "settings-auto"
        })),
        item("settings-look", Adjustment::Look).value(language.term(&looks.present)),
    ];
    let sliders = looks.sliders().enumerate().map(|(index, slider)| {
        let (name, channel) = slider.split_name();
        let channel = channel.map_or(String::new(), |channel| format!(" {}", channel.to_uppercase()));
        let label = format!("  {}{channel}", language.term(name).replace('_', " "));
        let item = Item::new(label, Action::Adjust(Adjustment::Slider(index)));
        item.value(slider.digits()).help(language.text("settings-slider-help"))
    });
    let quality = match looks.asked_quality.or(settings.quality) {
        None => "settings-auto",
        Some(Quality::Low) => "settings-low",
        Some(Quality::Medium) => "settings-medium",
        Some(Quality::High) => "settings-high",
    };
    let others = [
        item("settings-quality", Adjustment::Quality).value(language.text(quality)),
        switch("settings-full-screen", Adjustment::FullScreen, settings.full_screen),
        switch("settings-vsync", Adjustment::Vsync, settings.vsync),
        percent("settings-music", Adjustment::MusicVolume, settings.music_volume),
        percent("settings-effects", Adjustment::EffectsVolume, settings.effects_volume),
        switch("settings-reduced-motion", Adjustment::ReducedMotion, settings.reduced_motion),
        percent("settings-game-speed", Adjustment::GameSpeed, settings.game_speed),
        switch("settings-ghosts", Adjustment::Ghosts, settings.ghosts),
        item("settings-colour", Adjustment::Colour(Player::ONE))
            .value(language.text(&format!("colour-{}", settings.colours()[0].name()))),
    ];
    first.into_iter().chain(sliders).chain(others).collect()
}

/// Those of a player alone, or of a side of the keyboard.
pub(super) fn controls(
    menu @ MenuBuilder { shared, language }: MenuBuilder,
    side: Option<Side>,
) -> Vec<Item> {
    let item = |(control, place): (Control, usize)| {
        let game = menu.info(place);
        let keys = |device| shared.saved.settings.keys.keys(control, game, device);
        let labels = |device, most| {
            Vec::from_iter(keys(device).iter().take(most).map(|key| key.shown(language))).join(", ")
        };
        let label = match control {
            Control::Button(Button::Own(_)) | Control::Half(_, Button::Own(_)) => {
                format!("{} ({})", control.label(game, language), language.text(game.title))
            }
            _ => control.label(game, language),
        };
        let all = Message::new(if side.is_some() { "keys-of-side" } else { "keys-of-all" });
        let all = all
            .with("keys", labels(Device::Keyboard, usize::MAX))
            .with("gamepad", labels(Device::Gamepad, usize::MAX));
        let value = if side.is_some() { labels(Device::Keyboard, 1) } else { labels(shared.device, 2) };
        Item::new(label, Action::Open(MenuId::Control(control, place))).value(value).help(language.say(all))
    };
    let common: Vec<_> = match side {
        Some(side) => Button::ALL.iter().map(|&button| Control::Half(side, button)).collect(),
        None => Control::all(&Info::DEFAULT).collect(),
    };
    let own = (0..shared.content.games.len()).flat_map(|place| {
        Button::all(menu.info(place).buttons)
            .skip(Button::ALL.len())
            .map(move |button| (Control::of(button, side), place))
    });
    let further = [
        menu.item("keys-left-side", Action::Open(MenuId::Keys(Some(Side::Left)))),
        menu.item("keys-right-side", Action::Open(MenuId::Keys(Some(Side::Right)))),
        menu.item("keys-reset", Action::ResetKeys),
    ];
    let controls = common.into_iter().map(|control| (control, shared.session.plan.game)).chain(own);
    controls.map(item).chain(further.into_iter().filter(|_| side.is_none())).collect()
}

pub(super) fn keys_of(
    menu @ MenuBuilder { shared, language }: MenuBuilder,
    control: Control,
    game: usize,
) -> Vec<Item> {
    let keys = [Device::Keyboard, Device::Gamepad]
        .map(|it| shared.saved.settings.keys.keys(control, menu.info(game), it));
    let item = |key: &Key| {
        Item::new(key.shown(language), Action::Open(MenuId::Rebind(control, game, Some(key.clone()))))
            .value(if key.device() == Device::Gamepad { language.text("seat-gamepad") } else { "" })
            .help(language.text("keys-change-help"))
    };
    keys.iter()
        .flatten()
        .map(item)
        .chain([menu.item("keys-add", Action::Open(MenuId::Rebind(control, game, None)))])
        .collect()
}

pub(super) fn rebind(menu: MenuBuilder, old: Option<&Key>) -> Vec<Item> {
    let help = old.map_or(Message::new("keys-press-to-add"), |old| {
        Message::new("keys-press-to-change").with("key", old.shown(menu.language))
    });
    vec![menu.item("keys-press", Action::Close).value("…").help(menu.language.say(help))]
}
