//! Reads files into the running arcade: those that were saved, and those dropped on the window.

use std::path::{Path, PathBuf};

use super::Message;
use super::app::App;
use super::watcher::{Changes, Watcher};
use crate::arcade::{Plan, Topic};
use crate::files::{self, has_extension};
use crate::problem::Problem;
use crate::render::look_names;

impl App {
    pub(super) fn start_watching(&mut self) {
        let (proxy, root) = (self.proxy.clone(), self.desk.root.folder());
        // The user's data folder has to be there to be watched. If it cannot be made, nothing can be put in it.
        root.map(std::fs::create_dir_all);
        let tell = move |changes| _ = proxy.send_event(Message::Changed(changes));
        match Watcher::new(root, self.desk.opened.as_deref(), tell) {
            Ok(watcher) => self.watcher = Some(watcher),
            Err(error) => {
                self.arcade.notify(format!("Files that you save will not show until a restart: {error}"))
            }
        }
    }

    pub(super) fn reload(&mut self, changes: Changes) {
        // A folder that has gone again by now sends another change.
        self.watcher.as_mut().map(Watcher::renew);
        if changes.shaders {
            let known = look_names(self.looks.shaders());
            self.reload_shaders();
            if let Some(new) = look_names(self.looks.shaders()).iter().find(|name| !known.contains(name)) {
                self.arcade.notify(format!("New look: {new}. F2 goes through the looks."));
            }
        }
        if changes.assets {
            self.reload_sound();
            self.reload_content();
        }
        if let Some(path) = self.desk.opened.clone().filter(|_| changes.opened) {
            let problem = self.reopen(&path).err();
            self.report(Topic::Opened, problem.into_iter().collect());
        }
    }

    pub(super) fn reload_shaders(&mut self) {
        self.looks.set_shaders(self.desk.root.shaders());
        self.arcade.set_looks(look_names(self.looks.shaders()));
        self.arcade.wake();
    }

    pub(super) fn reload_sound(&mut self) {
        let problems = self.audio.reload(&self.desk.root);
        self.report(Topic::Sound, problems);
    }

    /// Opens a file that was dropped on the window.
    pub(super) fn open_file(&mut self, path: PathBuf) {
        match self.open(&path) {
            Ok(()) => {
                self.desk.opened = Some(path).filter(|path| !has_extension(path, "replay"));
                self.start_watching();
                self.report(Topic::Opened, Vec::new());
            }
            Err(problem) => self.complain("Not opened", &problem.in_file(path.display())),
        }
    }

    fn open(&mut self, path: &Path) -> Result<(), Problem> {
        if has_extension(path, "replay") {
            return self.arcade.watch(&files::read_replay(path)?);
        }
        // A level is for the game on screen if that can play it, and else for the first that can.
        let (shelves, shown) = (&self.arcade.content().shelves, self.arcade.current().1);
        let modes = shelves
            .iter()
            .enumerate()
            .flat_map(|(game, shelf)| shelf.cabinet.info.modes.iter().map(move |mode| (game, mode)));
        let mut problem = None;
        for (game, mode) in
            [(shown.game, shown.mode)].into_iter().chain(modes).filter(|(_, mode)| mode.level.is_some())
        {
            match files::load_loose_level(&self.desk.root, shelves[game].cabinet, path) {
                Ok(listed) => {
                    self.arcade.play(Plan::new(game, mode, Some(listed)));
                    return Ok(());
                }
                Err(first) => problem = problem.or(Some(first)),
            }
        }
        Err(problem.unwrap_or_else(|| Problem::new("no game here is played on levels")))
    }

    fn reopen(&mut self, path: &Path) -> Result<(), Problem> {
        let (run, plan) = self.arcade.current();
        if plan.level.as_ref().is_some_and(|listed| listed.file == files::loose_name(path)) {
            let listed = files::load_loose_level(&self.desk.root, run.setup().cabinet, path)?;
            self.arcade.set_loose_level(listed);
        }
        Ok(())
    }

    /// On another thread, since a model or a level can be large.
    fn reload_content(&mut self) {
        self.loadings += 1;
        let (root, proxy, number) = (self.desk.root.clone(), self.proxy.clone(), self.loadings);
        let mut content = Box::new(self.arcade.content().clone());
        std::thread::spawn(move || {
            let problems = files::refresh_content(&root, &mut content);
            _ = proxy.send_event(Message::Loaded(number, content, problems));
        });
    }
}
