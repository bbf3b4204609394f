//! What can be typed in a menu.

use crate::arcade::shared::Shared;
use crate::arcade::{Device, Key};
use crate::sim::Player;

#[derive(Clone, Copy, Debug)]
pub(in crate::arcade) enum Field {
    Name(Player),
    /// Of the level in the editor.
    LevelName,
    Hint,
}

impl Field {
    pub(super) fn text(self, shared: &Shared) -> String {
        let level = shared.document.as_ref().map(|document| &document.draft.level);
        let is_named = shared.document.as_ref().is_some_and(|document| !document.is_unnamed);
        match self {
            Self::Name(player) => shared.saved.settings.name(player),
            Self::LevelName => level.filter(|_| is_named).map(|level| level.name.clone()).unwrap_or_default(),
            Self::Hint => level.and_then(|level| level.hint.clone()).unwrap_or_default(),
        }
    }

    pub(super) fn add(self, typed: &str, shared: &mut Shared) {
        let (text, most) = (self.text(shared), if let Self::Hint = self { 160 } else { 40 });
        let typed = typed
            .chars()
            .filter(|letter| !letter.is_control())
            .take(usize::saturating_sub(most, text.chars().count()));
        let longer = String::from_iter(text.chars().chain(typed));
        if longer != text {
            self.set(longer, shared);
        }
    }

    pub(super) fn rub_out(self, shared: &mut Shared) {
        let mut text = self.text(shared);
        text.pop();
        self.set(text, shared);
    }

    fn set(self, text: String, shared: &mut Shared) {
        match (self, &mut shared.document) {
            (Self::Name(player), _) => shared.change_settings(|it| it.rename(player, &text)),
            (Self::LevelName, Some(document)) => {
                (document.draft.level.name, document.is_unnamed) = (text, false)
            }
            (Self::Hint, Some(document)) => {
                document.draft.level.hint = Some(text).filter(|text| !text.is_empty())
            }
            (_, None) => {}
        }
    }
}

/// Whether a key belongs to what is being typed, and not to the menu.
pub(super) fn is_for_typing(key: &Key) -> bool {
    let is_the_menus =
        ["Arrow", "Mouse", "Escape", "Enter", "NumpadEnter", "F1"].iter().any(|name| key.0.starts_with(name));
    key.device() == Device::Keyboard && !is_the_menus
}
