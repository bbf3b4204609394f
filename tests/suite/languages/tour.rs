//! Goes through every screen of the arcade by keys, with as many players as each takes.

use std::path::PathBuf;
use std::time::Duration;

use cubecade::arcade::run::Driver;
use cubecade::arcade::{Arcade, Event, Key, LevelEntry, Pad, PadEvent, Plan, Saved, Viewer};
use cubecade::files::{self, Format, Output, Root};
use cubecade::games::GAMES;
use cubecade::games::kit::{Seat, Skill};
use cubecade::glam::UVec2;
use cubecade::render::{self, DEFAULT_LOOK, Gpu, Offscreen, Pipelines, Renderer};
use cubecade::scene::{Quality, Scene};

const SCREENS: [(&str, UVec2); 2] = [("4x3", UVec2::new(960, 720)), ("21x9", UVec2::new(1680, 720))];

struct Tour<'a> {
    arcade: Arcade,
    visit: &'a mut dyn FnMut(&str, &Scene),
    camera: Option<(PathBuf, Gpu, Renderer)>,
}

/// Hands each screen to `visit`, with its name.
pub fn tour(language: &str, visit: &mut dyn FnMut(&str, &Scene)) {
    let (root, shaders) = (Root::embedded(), Root::embedded().shaders());
    let mut arcade = Arcade::new(files::load_content(&root, GAMES).0, Saved::default(), 5).unwrap();
    arcade.try_language(language);
    arcade.set_today("2027-03-14".parse().unwrap());
    arcade.set_looks(render::look_names(&shaders));
    let camera = std::env::var_os("CUBECADE_TOUR").map(|folder| {
        let gpu = Gpu::headless().unwrap();
        let pipelines =
            Pipelines::new(&gpu, Offscreen::FORMAT, &shaders, DEFAULT_LOOK, Quality::High).unwrap();
        (PathBuf::from(folder).join(language), gpu.clone(), Renderer::new(&gpu, pipelines))
    });
    let mut tour = Tour { arcade, visit, camera };
    tour.party();
    tour.games();
    tour.menus();
    tour.laurels();
    tour.editor();
    let model =
        files::read_model(&PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("assets/models/windmill.vox"))
            .unwrap();
    tour.arcade.show_model(Viewer::new("windmill.vox", model));
    tour.keys("F3 F4").stop("viewer");
}

impl Tour<'_> {
    /// Two at the keyboard, one on a gamepad and a bot.
    fn party(&mut self) {
        self.keys("ArrowDown ArrowDown ArrowDown ArrowDown Enter").stop("players-two");
        self.keys("Space").arcade.handle(Event::Pad(Pad(0), PadEvent::Press(Key::named("PadSouth"))));
        self.keys("ArrowUp Enter")
            .rows("players-four", 6)
            .keys("ArrowDown ArrowDown ArrowDown Enter")
            .rows("seat", 3);
        self.keys("Enter").arcade.handle(Event::Text("Mina".into()));
        self.stop("name").keys("Enter Escape ArrowUp ArrowUp Enter").stop("party-first");
        for round in 1..=4 {
            self.keys("Enter").stop(&format!("party-{round}-countdown")).wait(5.0);
            if round == 1 {
                self.arcade.handle(Event::Pad(Pad(0), PadEvent::Lost));
                self.stop("unplugged").keys("Escape").stop("party-paused").keys("Escape");
                self.arcade.handle(Event::Pad(Pad(1), PadEvent::Press(Key::named("PadSouth"))));
            }
            self.until(&["window-standings", "window-podium"])
                .wait(2.0)
                .stop(&format!("party-{round}-standings"));
        }
        self.keys("ArrowUp Enter");
    }

    fn games(&mut self) {
        for (game, loaded) in self.arcade.content().games.clone().iter().enumerate() {
            for mode in loaded.cabinet.info.modes {
                for players in Vec::from_iter(mode.players().filter(|players| [1, 4].contains(players))) {
                    let name = format!("{}-{}-{players}", loaded.cabinet.info.name, mode.name);
                    let mut plan =
                        Plan { seats: Seat::row(players, 0, Skill::Hard), ..Plan::new(game, mode, None) };
                    let short = [
                        "snake.edge=2",
                        "snake.maze.apples=9",
                        "snake.cube.apples=9",
                        "rgb.round_seconds=15",
                        "rgb.rush.bonus_seconds=0",
                        "arena.waves.toughening=10",
                        "arena.player.health=20",
                    ];
                    let short = mode
                        .party
                        .unwrap_or(&short)
                        .iter()
                        .filter(|it| it.starts_with(loaded.cabinet.info.name));
                    (plan.assignments, plan.driver) =
                        (short.map(ToString::to_string).collect(), Driver::Autopilot);
                    self.arcade.play(plan);
                    self.stop(&format!("{name}-countdown"))
                        .wait(3.0)
                        .stop(&format!("{name}-start"))
                        .wait(2.0);
                    self.keys("F1")
                        .stop(&format!("{name}-inspector"))
                        .keys("Tab")
                        .check(&name)
                        .keys("F1")
                        .wait(8.0);
                    self.stop(&format!("{name}-play"))
                        .until(&["window-results"])
                        .stop(&format!("{name}-results"));
                }
            }
        }
        self.keys("ArrowDown Enter")
            .wait(5.0)
            .stop("replay")
            .keys("Escape")
            .stop("replay-paused")
            .keys("ArrowUp Enter");
    }

    fn menus(&mut self) {
        self.arcade.play(Plan::new(0, &GAMES[0].info.modes[0], None));
        self.wait(3.0)
            .stop("ready")
            .keys("ArrowUp")
            .wait(0.5)
            .keys("Escape")
            .stop("paused")
            .keys("Escape")
            .wait(0.8);
        self.arcade.handle(Event::Press(Key::named("Backspace")));
        self.stop("rewind").arcade.handle(Event::Release(Key::named("Backspace")));
        self.keys("Escape ArrowUp Enter").rows("home", 12);
        for (game, rows) in GAMES.iter().zip([5, 3, 2, 6]) {
            self.keys("Enter").rows(&format!("{}-modes", game.info.name), rows);
            match game.info.name {
                "snake" => self.keys("ArrowUp Enter").choices("snake-options", 3).keys("Escape"),
                "arena" => self.keys("ArrowUp ArrowUp Enter").choices("arena-options", 2).keys("Escape"),
                _ => self,
            }
            .keys("Escape ArrowDown");
        }
        self.keys("ArrowUp ArrowUp Enter Enter")
            .rows("levels", 36)
            .keys("Escape Escape ArrowDown ArrowDown ArrowDown");
        self.keys("Enter")
            .rows("daily", 4)
            .keys("Escape ArrowDown Enter")
            .rows("challenges", 18)
            .keys("Escape ArrowDown Enter")
            .rows("make", 4)
            .keys("Escape ArrowDown");
        self.keys("Enter")
            .rows("scores", 10)
            .keys("ArrowDown Enter")
            .rows("level-scores", 24)
            .keys("Escape Escape ArrowDown");
        self.keys("Enter").rows("replays", 5).keys("Escape ArrowDown Enter").rows("settings", 12);
        self.keys("Enter")
            .rows("keys", 21)
            .keys("Enter")
            .rows("keys-of-up", 4)
            .keys("Enter F1")
            .stop("rebind");
        self.keys("Escape Escape ArrowUp ArrowUp Enter")
            .wait(6.0)
            .rows("keys-right", 16)
            .keys("Enter")
            .stop("keys-of-right-up");
    }

    /// A win that earns a medal, gems and two challenges, and then the same level beside its ghost.
    fn laurels(&mut self) {
        let game = &self.arcade.content().games[2];
        let level = game.cabinet.parse_level("name: The engine\npar: 5\nrules: finale\n......P......\n......*......\n......*......\n......*......\n......G......\n#############");
        let listed = LevelEntry { file: "finale.txt".into(), level: level.unwrap(), shipped: true };
        self.arcade.play(Plan::new(2, &game.cabinet.info.modes[0], Some(listed)));
        self.until(&["window-results"]).wait(1.0).stop("laurels").keys("Enter").wait(0.4).stop("ghost");
    }

    fn editor(&mut self) {
        for (game, loaded) in self.arcade.content().games.clone().iter().enumerate() {
            let Some(mode) = loaded.cabinet.info.modes.iter().find(|mode| mode.has_levels) else { continue };
            let name = format!("editor-{}", loaded.cabinet.info.name);
            self.arcade.edit(Plan::new(
                game,
                mode,
                loaded.levels(mode).get(1).filter(|_| game == 0).cloned(),
            ));
            (0..40).fold(self.stop(&name), |tour, _| tour.keys("KeyE ArrowRight Space").check(&name));
            self.arcade.handle(Event::Pad(Pad(0), PadEvent::Press(Key::named("PadNorth"))));
            self.arcade.handle(Event::Pad(Pad(0), PadEvent::Release(Key::named("PadNorth"))));
            self.stop(&format!("{name}-pad")).keys("KeyT").stop(&format!("{name}-trial")).keys("F5 Escape");
            self.rows(&format!("{name}-menu"), 5).choices(&format!("{name}-setting"), 1);
            if !loaded.cabinet.info.level_rules.is_empty() {
                self.keys("Enter").rows(&format!("{name}-rules"), 8).keys("Escape");
            }
            self.keys("ArrowUp ArrowUp Enter").stop(&format!("{name}-hint"));
        }
    }

    /// Goes through the choices of each option of a page.
    fn choices(&mut self, name: &str, rows: usize) -> &mut Self {
        self.stop(name);
        (0..12 * rows).fold(self, |tour, step| {
            tour.keys(if step % 12 == 11 { "ArrowRight ArrowDown" } else { "ArrowRight" }).check(name)
        })
    }

    fn keys(&mut self, keys: &'static str) -> &mut Self {
        for key in keys.split(' ').map(Key::named) {
            self.arcade.handle(Event::Press(key.clone()));
            self.arcade.handle(Event::Release(key));
        }
        self
    }

    fn wait(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..(seconds * 10.0) as u32 {
            self.arcade.update(Duration::from_millis(100));
            while self.arcade.next_request().is_some() {}
        }
        self
    }

    /// Plays on until the window has one of these titles.
    #[track_caller]
    fn until(&mut self, captions: &[&str]) -> &mut Self {
        let has_come =
            |tour: &mut Self| tour.arcade.caption().is_some_and(|(caption, _)| captions.contains(&caption));
        assert!(
            (0..400).any(|_| has_come(self) || has_come(self.wait(0.5).check("play"))),
            "no {captions:?}"
        );
        self
    }

    /// Stops at a menu, and goes round its items.
    fn rows(&mut self, name: &str, count: usize) -> &mut Self {
        self.stop(name);
        (0..count).fold(self, |tour, _| tour.keys("ArrowDown").wait(0.3).check(name))
    }

    fn check(&mut self, name: &str) -> &mut Self {
        for (_, size) in SCREENS {
            (self.visit)(name, self.arcade.view(size.x as f32 / size.y as f32));
        }
        self
    }

    fn stop(&mut self, name: &str) -> &mut Self {
        self.wait(0.5).check(name);
        let Some((folder, gpu, renderer)) = &mut self.camera else { return self };
        for (shape, size) in SCREENS {
            // The camera eases toward its place for each shape of screen.
            (0..2).for_each(|_| _ = self.arcade.view(size.x as f32 / size.y as f32));
            let target = Offscreen::new(gpu, size).unwrap();
            renderer.draw(self.arcade.view(size.x as f32 / size.y as f32), target.view());
            let file = Output::new(&folder.join(format!("{shape}-{name}.png")), Format::Png).unwrap();
            file.write_png(size, &target.read().unwrap()).unwrap();
        }
        self
    }
}
