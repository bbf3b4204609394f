//! What the arcade adds to a game in play: the countdown, the keys, and a replay's timeline.

use glam::{Vec2, vec2};

use super::Spot;
use super::canvas::Hint;
use super::theme::*;
use crate::arcade::run::Driver;
use crate::arcade::{Arcade, Device, inspector};
use crate::scene::{Colour, Label, Rect, font};

/// The height of a row of keys, or of the timeline.
const ROW: f32 = 41.0;

impl Arcade {
    /// How much of the bottom of the screen the keys and the timeline take.
    pub(super) fn footer(&self) -> f32 {
        let rows = if self.inspector.is_some() {
            3.0
        } else if self.session.is_replay() {
            2.0
        } else {
            1.0
        };
        rows * ROW + 8.0
    }

    pub(super) fn view_countdown(&mut self, number: u8) {
        let (size, setup) = (self.canvas.scene.overlay.size(), self.session.run.setup());
        let swell = if self.saved.settings.reduced_motion {
            0.0
        } else {
            (1.0 - self.canvas.since_page / 0.2).max(0.0)
        };
        let (middle, tall) = (size * vec2(0.5, 0.255), 84.0 + 28.0 * swell * swell);
        let tile = Rect::around(middle, Vec2::splat(tall * 1.5));
        self.canvas.scene.overlay.panel(tile.grown(5.0), 21.0, setup.cabinet.info.colour);
        self.canvas.scene.overlay.panel(tile, 16.0, INK);
        self.canvas.scene.overlay.text(Label::centre(middle, tall), number);
        // The last beat leaves the whole game in sight.
        if number == 1 {
            return self.view_game_keys();
        }

        let (goal, width) = (setup.mode.goal, 820.0);
        let height = font::wrap(goal, SMALL, width).count() as f32 * SMALL * font::LINE_SPACING;
        let card = Rect::new(
            vec2(size.x - width - 48.0, 2.0 * (size.y - 132.0 - height)) / 2.0,
            vec2(width + 48.0, height + 72.0),
        );
        self.canvas.scene.overlay.panel(card, 12.0, INK);
        let mode = || format!("{} {}", setup.cabinet.info.title, setup.mode.name);
        let name = setup.level.as_ref().map_or_else(mode, |level| level.name.clone());
        let title =
            Label::centre(vec2(size.x / 2.0, card.min.y + 28.0), MEDIUM).colour(setup.cabinet.info.colour);
        self.canvas.clipped(title, width, &name);
        self.canvas.paragraph(Label::centre(vec2(size.x / 2.0, card.min.y + 66.0), SMALL), width, goal);
        self.view_game_keys();
    }

    pub(super) fn view_play(&mut self) {
        if let Some(inspector) = &self.inspector {
            inspector.view(self.session.run.game(), &mut self.canvas);
        }
        if self.inspector.is_some() || self.session.is_replay() {
            self.view_time_controls();
        } else {
            self.view_game_keys();
        }
        if self.session.rewinding.is_some() {
            let at = self.canvas.scene.overlay.size() * vec2(0.5, 0.2) + vec2(self.canvas.covered / 2.0, 0.0);
            self.canvas.scene.overlay.text(Label::centre(at, 28.0).colour(GOLD).outlined(), "◀◀ REWIND");
            if !self.session.is_replay() {
                let below = Label::centre(at + vec2(0.0, 38.0), SMALL).outlined();
                self.canvas.scene.overlay.text(below, "From here on, this run is not scored");
            }
        }
    }

    fn view_game_keys(&mut self) {
        let (size, session) = (self.canvas.scene.overlay.size(), &self.session);
        let (keys, is_pad) = (&session.presenter.view_state.keys, self.input.device == Device::Gamepad);
        let controls = if *session.run.driver() == Driver::Player { session.plan.mode.controls } else { &[] };
        let games = controls.iter().map(|(buttons, does)| {
            Hint::new(buttons.iter().map(|&button| keys[button.index()].as_str()), does)
        });
        let own = [
            Some(Hint::new([if is_pad { "LT" } else { "Backspace" }], "Hold to rewind")),
            (!is_pad).then(|| Hint::new(["R"], "Retry")),
            Some(Hint::new([if is_pad { "Start" } else { "Esc" }], "Pause").clicks("Escape")),
        ];
        self.canvas.hints(vec2(size.x / 2.0, size.y - 28.0), games.chain(own.into_iter().flatten()));
        if let Some(tag) = session.caveat() {
            let label = Label::right(vec2(size.x - 24.0, size.y - 28.0 - ROW), TINY).colour(GOLD).outlined();
            self.canvas.scene.overlay.text(label, tag);
        }
    }

    fn view_time_controls(&mut self) {
        let (size, session, is_pad) =
            (self.canvas.scene.overlay.size(), &self.session, self.input.device == Device::Gamepad);
        let width = size.x - if self.inspector.is_some() { inspector::WIDTH } else { 0.0 };
        let (middle, run) = (width / 2.0, &session.run);
        let toggle = if session.is_still() { "Play" } else { "Stop" };
        let mut y = size.y - 28.0;
        if self.inspector.is_some() {
            let tools = [
                Hint::new(["Tab"], "Next subject").clicks("Tab"),
                Hint::new(["T"], "Save as test").clicks("KeyT"),
                Hint::new(["F1"], "Close").clicks("F1"),
            ];
            self.canvas.hints(vec2(middle, y), tools.into_iter());
            y -= ROW;
            let time = [
                Hint::new(["P"], toggle).clicks("KeyP"),
                Hint::new([",", "."], "Step").clicks("Period"),
                Hint::new(["-", "="], "Speed"),
                Hint::new(["Backspace"], "Rewind"),
            ];
            self.canvas.hints(vec2(middle, y), time.into_iter());
        } else {
            let keys = [
                Some(Hint::new([if is_pad { "A" } else { "Space" }], toggle).clicks("Space")),
                Some(Hint::new(["←", "→"], "Seek")),
                Some(Hint::new(["↓", "↑"], "Speed")),
                (!is_pad).then(|| Hint::new(["F1"], "Inspect").clicks("F1")),
                Some(Hint::new([if is_pad { "Start" } else { "Esc" }], "Menu").clicks("Escape")),
            ];
            self.canvas.hints(vec2(middle, y), keys.into_iter().flatten());
        }

        y -= ROW;
        let bar = Rect::around(
            vec2(middle, y),
            vec2(if session.is_replay() { (width - 40.0).min(820.0) } else { 330.0 }, 38.0),
        );
        let (overlay, now) = (&mut self.canvas.scene.overlay, run.status().tick);
        overlay.panel(bar, 10.0, PLATE);
        let state = if session.is_still() { "■" } else { "▶" };
        overlay.text(Label::left(vec2(bar.min.x + 14.0, y), TINY), format_args!("{state}  {now}"));
        let pace = Label::right(vec2(bar.max.x - 14.0, y), TINY).colour(DIM);
        overlay.text(pace, format_args!("tick {}   ×{}", now.0, 2f32.powi(session.gear)));
        if let Some(parted) = run.parted() {
            let warning =
                Label::centre(vec2(middle, y - 36.0), TINY).colour(ALARM.mix(Colour::WHITE, 0.3)).outlined();
            overlay.text(
                warning,
                format_args!("The rules have changed: by {parted} this differs from the record"),
            );
        }
        if session.is_replay() {
            let track = Rect { min: vec2(bar.min.x + 125.0, y - 3.0), max: vec2(bar.max.x - 175.0, y + 3.0) };
            self.canvas.slider(track, now.0 as f32 / run.input_log().end().0.max(1) as f32, Spot::Timeline);
        }
    }
}
