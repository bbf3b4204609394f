//! The editor's file, and the clipboard that codes go through.

use std::path::PathBuf;

use arboard::Clipboard;

use super::app::App;
use crate::arcade::{LevelEntry, Payload};
use crate::files::{self, LevelFile};
use crate::games::kit::{Level, Message};
use crate::problem::Problem;

impl App {
    pub(super) fn choose_level_file(
        &mut self,
        game: usize,
        mode: &str,
        listed: Option<&LevelEntry>,
    ) -> Result<(), Problem> {
        let (cabinet, root) = (self.arcade.content().games[game].cabinet, &self.options.root);
        let path = self.options.new_level.take().or_else(|| files::level_path(root, cabinet, listed?));
        let file = LevelFile::new(
            root,
            cabinet,
            cabinet.info.mode(mode)?,
            path.as_deref(),
            listed.map(|it| &it.level),
        );
        file.unfinished(cabinet).into_iter().for_each(|level| self.arcade.set_draft(level));
        self.level_file = Some(file);
        Ok(())
    }

    pub(super) fn save_level(&mut self, [level, playable]: &[Level; 2]) -> Result<(), Problem> {
        let new: Option<PathBuf> =
            self.level_file.as_mut().map_or(Ok(None), |file| file.save(level, playable))?;
        if let Some(path) = new {
            self.arcade.notify(Message::new("notice-saved").with("path", path.display()));
            // Its folder may be too new to be watched.
            self.start_watching();
            self.reload_content();
        }
        Ok(())
    }

    pub(super) fn discard_level(&mut self) -> Result<(), Problem> {
        self.arcade.notify(match self.level_file.take().map_or(Ok(None), LevelFile::discard)? {
            Some(path) => Message::new("notice-discarded").with("path", path.display()),
            None => Message::new("notice-not-discarded"),
        });
        Ok(())
    }

    pub(super) fn copy(&mut self, payload: &Payload) -> Result<(), Problem> {
        let code = files::encode(payload)?;
        self.clipboard()?.set_text(&code).map_err(Problem::new)?;
        let notice = match (&payload.level, &payload.replay) {
            (None, _) => "notice-copied-replay",
            (_, None) => "notice-copied-level",
            _ => "notice-copied-with-run",
        };
        self.arcade.notify(Message::new(notice).count("letters", code.len() as u32));
        Ok(())
    }

    pub(super) fn paste(&mut self) -> Result<(), Problem> {
        // A clipboard that holds no text holds no code.
        let text = self.clipboard()?.get_text().unwrap_or_default();
        self.arcade.open_payload(&files::decode(&text)?)
    }

    /// It stays open, since on X11 what is copied lasts only as long as its owner.
    fn clipboard(&mut self) -> Result<&mut Clipboard, Problem> {
        let clipboard = self.clipboard.take().map_or_else(Clipboard::new, Ok).map_err(Problem::new)?;
        Ok(self.clipboard.insert(clipboard))
    }
}
