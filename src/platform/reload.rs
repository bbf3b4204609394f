//! Reads files into the running arcade: those that were saved, and those dropped on the window.

use std::path::{Path, PathBuf};

use super::app::App;
use super::watcher::{Changes, Watcher};
use super::{Wakeup, load_shaders, log};
use crate::arcade::run::Driver;
use crate::arcade::{Plan, Topic, Viewer};
use crate::files::{self, Kind, LooseLevel};
use crate::games::kit::{Message, Tile};
use crate::problem::Problem;
use crate::render::look_names;
use crate::sim::Script;

impl App {
    pub(super) fn start_watching(&mut self) {
        let (proxy, root) = (self.proxy.clone(), self.options.root.folder());
        // The user's data folder has to be there to be watched. If it cannot be made, nothing can be put in it.
        root.map(std::fs::create_dir_all);
        let tell = move |changes| _ = proxy.send_event(Wakeup::Changed(changes));
        let opened = self.options.opened.iter().flat_map(|path| files::level_files(path));
        let outsiders: Vec<_> = opened.chain(self.options.root.guests().cloned()).collect();
        match Watcher::new(root, self.options.root.homes(), &outsiders, tell) {
            Ok(watcher) => self.watcher = Some(watcher),
            Err(error) => self.arcade.notify(Message::new("notice-not-watching").with("problem", error)),
        }
    }

    pub(super) fn reload(&mut self, changes: Changes) {
        // A folder that has gone again by now sends another change.
        self.watcher.as_mut().map(Watcher::renew);
        let has_guest_changed = changes.opened && self.options.root.guests().next().is_some();
        if changes.shaders || has_guest_changed {
            // A look from elsewhere may have named another file.
            if has_guest_changed {
                let looks = Vec::from_iter(self.options.root.guests().cloned());
                self.options.root = self.options.root.renewed();
                if !self.options.root.guests().eq(&looks) {
                    self.start_watching();
                }
            }
            let known = look_names(self.looks.shaders());
            self.reload_shaders();
            if let Some(new) = look_names(self.looks.shaders()).iter().find(|name| !known.contains(name)) {
                self.arcade.notify(Message::new("notice-new-look").with("look", new));
            }
        }
        if changes.assets || has_guest_changed {
            self.reload_sound();
            self.reload_content();
        }
        // What was wrong with a level may have been a palette or a model that it lacked.
        if let Some(path) = self.options.opened.clone().filter(|_| changes.opened || changes.assets) {
            let problem = self.reopen(&path).err();
            self.report(Topic::Opened, problem.into_iter().collect());
            // A map may have taken up another tileset.
            if files::is_map(&path) {
                self.start_watching();
            }
        }
    }

    pub(super) fn reload_shaders(&mut self) {
        let (shaders, set_aside) = load_shaders(&self.options.root);
        for problem in set_aside {
            log(&problem);
            self.arcade.notify((&problem).into());
        }
        self.looks.set_shaders(shaders);
        self.arcade.set_looks(look_names(self.looks.shaders()));
        self.arcade.wake();
    }

    pub(super) fn reload_sound(&mut self) {
        let problems = self.audio.reload(&self.options.root);
        self.report(Topic::Sound, problems);
    }

    /// Opens a file that was dropped on the window.
    pub(super) fn open_file(&mut self, path: PathBuf) {
        match self.open(&files::whole_look(&path)) {
            Ok(()) => self.start_watching(),
            Err(problem) => self.complain("notice-not-opened", &problem.in_file(path.display())),
        }
    }

    fn open(&mut self, path: &Path) -> Result<(), Problem> {
        let kind = Kind::of(path, &self.arcade.content().cabinets())?;
        if let Some(name) = kind.name(path) {
            self.take_in(&kind, name, path);
            return Ok(());
        }
        match kind {
            Kind::Level if let Ok(payload) = files::decode(&files::read_text(path)?.text) => {
                return self.arcade.open_payload(&payload);
            }
            Kind::Level => self.open_level(path)?,
            Kind::Model => self.arcade.show_model(viewer(path)?),
            Kind::Replay => self.arcade.watch(&files::read_replay(path)?)?,
            Kind::Script => {
                let own = self.arcade.current().0.setup().cabinet.info.buttons;
                let driver = Driver::Script(files::read_text(path)?.parse(|text| Script::parse(text, own))?);
                let plan = self.arcade.current().1.clone();
                self.arcade.play(Plan { driver, seed: plan.seed.or(Some(1)), ..plan });
                return Ok(());
            }
            _ => return Err(Problem::new("this is a part of a Tiled map: drop the map that uses it")),
        }
        self.options.opened = matches!(kind, Kind::Level | Kind::Model).then(|| path.to_owned());
        self.report(Topic::Opened, Vec::new());
        Ok(())
    }

    /// Uses a look, a tuning or the like from where it lies, as if it were under the root as `name`.
    fn take_in(&mut self, kind: &Kind, name: String, path: &Path) {
        self.arcade.notify(Message::new("notice-taken-in").with("path", &name));
        self.options.root = self.options.root.with(name, path);
        self.reload_shaders();
        self.reload_sound();
        self.reload_content();
        if let Kind::Look(look) = kind {
            self.arcade.try_look(look);
        } else if let Kind::Catalogue(tag) = kind {
            self.arcade.try_language(tag);
        }
    }

    /// Of the games that suit a level equally, the one being played gets it, or else one with a goal.
    fn open_level(&mut self, path: &Path) -> Result<(), Problem> {
        let (mut players, (run, plan)) = (self.arcade.content().cabinets(), self.arcade.current());
        let played = (*run.driver() == Driver::Player).then_some(run.setup().cabinet.info.name);
        players.sort_by_key(|it| (Some(it.info.name) != played, !it.info.tiles.contains(&Tile::GOAL)));
        let LooseLevel { cabinet, mode, listed, reading } =
            files::place_level(&self.options.root, &players, path)?;
        let game = self.arcade.content().place_of(cabinet);
        let mode =
            if game == plan.game && played.is_some() && plan.mode.has_levels { plan.mode } else { mode };
        let seats = if (game, mode.name) == (plan.game, plan.mode.name) && played.is_some() {
            plan.seats.clone()
        } else {
            Vec::new()
        };
        self.arcade.play(Plan { seats, ..Plan::new(game, mode, Some(listed)) });
        reading
            .flaw
            .iter()
            .chain(&reading.notes)
            .take(1)
            .for_each(|note| self.arcade.notify(Message::new(&note.cause)));
        Ok(())
    }

    fn reopen(&mut self, path: &Path) -> Result<(), Problem> {
        let (run, plan) = self.arcade.current();
        if self.arcade.shows_model() {
            self.arcade.set_model(viewer(path)?);
        } else if plan.level.as_ref().is_some_and(|listed| listed.file == files::loose_name(path)) {
            let (cabinet, root) = (run.setup().cabinet, &self.options.root);
            let mut tuning = files::load_tuning(root, cabinet).unwrap_or_else(|_| run.setup().tuning.clone());
            plan.assignments.iter().try_for_each(|assignment| tuning.set(assignment))?;
            let listed = files::load_loose_level(root, cabinet, &tuning, path)?;
            self.arcade.set_loose_level(listed);
        }
        Ok(())
    }

    /// On another thread, since a model or a level can be large.
    pub(super) fn reload_content(&mut self) {
        self.loadings += 1;
        let (root, proxy, number) = (self.options.root.clone(), self.proxy.clone(), self.loadings);
        let mut content = Box::new(self.arcade.content().clone());
        std::thread::spawn(move || {
            let problems = files::refresh_content(&root, &mut content);
            _ = proxy.send_event(Wakeup::Loaded(number, content, problems));
        });
    }
}

fn viewer(path: &Path) -> Result<Viewer, Problem> {
    Ok(Viewer::new(path.file_name().unwrap_or_default().display(), files::read_model(path)?))
}
