//! The screen on which a level is painted. What it works on is the [`Workbench`].

mod doors;
mod draft;
mod hand;
mod ink;
mod lens;
mod marks;
mod panel;
mod preview;
mod survey;

mod workbench;

pub(super) use workbench::{Detail, Workbench};

use glam::{IVec2, Vec2};

use self::hand::Tool;
use self::ink::Ink;
use self::lens::{Lens, Plane};
use super::commands::{Command, Step};
use super::looks::cycled;
use super::menu::{MenuId, MenuScreen};
use super::plan::Trial;
use super::screen::{Activity, Intent, Screen, Time, Transition, User};
use super::shared::Shared;
use super::view::{Canvas, Spot};
use super::{Content, Key};
use crate::games::kit::Sound;
use crate::scene::Scene;
use crate::sim::{cell_at, middle_of};

const PAINTING: [&str; 5] = ["MouseLeft", "Space", "Enter", "NumpadEnter", "PadSouth"];
const ERASING: [&str; 5] = ["MouseRight", "KeyX", "Delete", "Backspace", "PadEast"];
/// With Shift held, an arrow goes so many cells.
const STRIDE: i32 = 8;

pub(super) struct Editor {
    /// The workbench's lens, as far as the picture has caught up with it.
    shown: Lens,
}

impl Editor {
    /// Gives `None` for an intent that is not for the tools or the camera.
    fn work(
        &mut self,
        intent: &Intent,
        User { input, picture }: User,
        bench: &mut Workbench,
        content: &Content,
    ) -> Option<()> {
        let Workbench { hand, lens, draft, .. } = bench;
        let plane = Plane::new(bench.cabinet.info);
        let pointed = self.shown.point_under(picture.pointer, plane, picture);
        let is_on_level = hand.within_reach(cell_at(pointed), &draft.level) == cell_at(pointed)
            && picture.pointer_in_overlay().x > panel::WIDTH;
        let is_shifted = input.held.iter().any(|(_, key)| key.0.starts_with("Shift"));
        let inks = Ink::all(bench.game, &draft.level, content);
        let is_erasing_click = matches!(intent, Intent::Key(key) if key.0 == "MouseRight");
        match intent {
            &Intent::Drag(moved) if input.holds(&Key::named("MouseMiddle")) => {
                lens.focus += self.shown.point_under(picture.pointer - moved, plane, picture) - pointed;
                lens.focus = lens.focus.clamp(Vec2::ZERO, draft.level.size().as_vec2());
                self.shown = *lens;
            }
            Intent::Drag(_) if is_on_level || hand.stroke.is_some() => {
                hand.move_to(cell_at(pointed), &mut draft.level)
            }
            _ if is_on_level && (is_erasing_click || *intent == Intent::Click(None)) => {
                hand.move_to(cell_at(pointed), &mut draft.level);
                hand.press(is_erasing_click, &mut draft.level);
            }
            _ if is_erasing_click => {}
            Intent::Key(key) if key.0 != "MouseLeft" => return press(&key.0, is_shifted, bench, &inks),
            Intent::KeyUp(key) if PAINTING.contains(&&*key.0) || ERASING.contains(&&*key.0) => {
                hand.release(&mut draft.level)
            }
            Intent::Step(step) if let Some(way) = way_of(*step) => {
                hand.move_to(hand.cursor + way * if is_shifted { STRIDE } else { 1 }, &mut draft.level);
                lens.show(middle_of(hand.cursor));
            }
            Intent::Step(Step::Back) if hand.load.is_some() => hand.load = None,
            &Intent::Click(Some(Spot::Item(index))) => hand.choose(inks.get(index)?.clone()),
            &Intent::Slide(Spot::Timeline, part) => lens.focus.x = part * draft.level.size().x as f32,
            &Intent::Wheel(notches) if picture.pointer_in_overlay().x < panel::WIDTH => {
                hand.choose(cycled(&inks, &hand.ink, -notches))
            }
            &Intent::Wheel(notches) => lens.zoom(notches, pointed),
            Intent::Click(_) => {}
            _ => return None,
        }
        Some(())
    }
}

fn press(
    key: &str,
    is_shifted: bool,
    Workbench { hand, lens, draft, .. }: &mut Workbench,
    inks: &[Ink],
) -> Option<()> {
    let tools = Tool::ALL.map(|(tool, ..)| tool);
    match key {
        _ if PAINTING.contains(&key) || ERASING.contains(&key) => {
            hand.press(ERASING.contains(&key), &mut draft.level)
        }
        _ if let Some(&(tool, ..)) = Tool::ALL.iter().find(|(_, own, _)| *own == key) => hand.take(tool),
        "PadNorth" => hand.take(cycled(&tools, &hand.tool, 1)),
        "KeyQ" | "PadLB" => hand.choose(cycled(inks, &hand.ink, -1)),
        "KeyE" | "PadRB" => hand.choose(cycled(inks, &hand.ink, 1)),
        "KeyZ" | "PadLT" | "KeyY" | "PadRT" => {
            hand.take(hand.tool);
            if is_shifted || matches!(key, "KeyY" | "PadRT") { draft.redo() } else { draft.undo() }
        }
        "Equal" | "NumpadAdd" => lens.zoom(1, middle_of(hand.cursor)),
        "Minus" | "NumpadSubtract" => lens.zoom(-1, middle_of(hand.cursor)),
        "PadSelect" => lens.zoom(if lens.is_furthest() { 8 } else { -3 }, middle_of(hand.cursor)),
        _ => return None,
    }
    Some(())
}

fn way_of(step: Step) -> Option<IVec2> {
    match step {
        Step::Up => Some(IVec2::Y),
        Step::Down => Some(IVec2::NEG_Y),
        Step::Left => Some(IVec2::NEG_X),
        Step::Right => Some(IVec2::X),
        Step::Choose | Step::Back => None,
    }
}

impl Screen for Editor {
    fn handle(&mut self, intent: &Intent, user: User, shared: &mut Shared) -> Option<Transition> {
        let bench = shared.workbench.as_mut()?;
        let transition = match intent {
            _ if self.work(intent, user, bench, &shared.content).is_some() => Transition::Stay,
            Intent::Key(key) if key.0 == "KeyT" => Self::try_out(Trial::FromTheStart, shared),
            Intent::Key(key) if key.0 == "PadWest" => Self::try_out(Trial::FromTheCursor, shared),
            Intent::Step(Step::Back) | Intent::Command(Command::Pause) => {
                shared.settle_draft();
                Transition::push(MenuScreen::new(MenuId::Draft, 0))
            }
            _ => return None,
        };
        settle_between_strokes(shared);
        Some(transition)
    }

    fn update(&mut self, time: Time, _: User, shared: &mut Shared) -> Transition {
        settle_between_strokes(shared);
        if let Some(bench) = &mut shared.workbench {
            let half_lives = if shared.saved.settings.reduced_motion {
                f32::INFINITY
            } else {
                time.elapsed.as_secs_f32() / 0.04
            };
            self.shown = self.shown.eased(bench.lens, half_lives);
            bench.survey.listen();
        }
        Transition::Stay
    }

    fn draw_world(&mut self, Shared { workbench, content, .. }: &mut Shared, scene: &mut Scene) {
        if let Some(Workbench { preview, draft, game, mode, .. }) = workbench {
            preview.follow(&draft.level, self.shown, &content.games[*game], mode);
            preview.view(self.shown, &content.art, scene);
        }
    }

    fn draw(&self, shared: &Shared, canvas: &mut Canvas) {
        if let Some(bench) = &shared.workbench {
            marks::draw(bench, self.shown, &mut canvas.scene);
            panel::draw(bench, shared, canvas);
        }
    }

    fn activity(&self, shared: &Shared) -> Activity {
        Activity {
            music: Some("menu"),
            caption: Some("window-editor"),
            is_waiting: shared.workbench.as_ref().is_some_and(|bench| bench.survey.is_searching()),
            covered: panel::WIDTH,
            has_cursor: true,
            ..Activity::default()
        }
    }
}

/// A stroke is saved, and undone, as one.
fn settle_between_strokes(shared: &mut Shared) {
    if shared.workbench.as_ref().is_some_and(|bench| bench.hand.stroke.is_none()) && shared.settle_draft() {
        shared.sound(Sound::Cursor);
    }
}
