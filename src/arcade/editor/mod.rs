//! The screen on which a level is painted. What it works on is the [`Document`].

mod draft;
mod icons;
mod marks;
mod panel;
mod preview;
mod search;
mod swatch;
mod toolbox;
mod transitions;
mod viewport;

mod document;

pub(super) use document::{Document, Property};

use glam::{IVec2, Vec2};

use self::swatch::Swatch;
use self::toolbox::Tool;
use self::viewport::{Plane, Viewport};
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
    /// The document's viewport, as far as the picture has caught up with it.
    shown: Viewport,
}

impl Editor {
    /// Gives `None` for an intent that is not for the tools or the camera.
    fn work(
        &mut self,
        intent: &Intent,
        User { input, picture }: User,
        document: &mut Document,
        content: &Content,
    ) -> Option<()> {
        let Document { toolbox, viewport, draft, .. } = document;
        let plane = Plane::new(document.cabinet.info);
        let pointed = self.shown.point_under(picture.pointer, plane, picture);
        let is_on_level = toolbox.within_reach(cell_at(pointed), &draft.level) == cell_at(pointed)
            && picture.pointer_in_overlay().x > panel::WIDTH;
        let is_shifted = input.held.iter().any(|(_, key)| key.0.starts_with("Shift"));
        let swatches = Swatch::all(document.game, &draft.level, content);
        let is_erasing_click = matches!(intent, Intent::Key(key) if key.0 == "MouseRight");
        match intent {
            &Intent::Drag(moved) if input.holds(&Key::named("MouseMiddle")) => {
                viewport.focus += self.shown.point_under(picture.pointer - moved, plane, picture) - pointed;
                viewport.focus = viewport.focus.clamp(Vec2::ZERO, draft.level.size().as_vec2());
                self.shown = *viewport;
            }
            Intent::Drag(_) if is_on_level || toolbox.stroke.is_some() => {
                toolbox.move_to(cell_at(pointed), &mut draft.level)
            }
            _ if is_on_level && (is_erasing_click || *intent == Intent::Click(None)) => {
                toolbox.move_to(cell_at(pointed), &mut draft.level);
                toolbox.press(is_erasing_click, &mut draft.level);
            }
            _ if is_erasing_click => {}
            Intent::Key(key) if key.0 != "MouseLeft" => {
                return press(&key.0, is_shifted, document, &swatches);
            }
            Intent::KeyUp(key) if PAINTING.contains(&&*key.0) || ERASING.contains(&&*key.0) => {
                toolbox.release(&mut draft.level)
            }
            Intent::Step(step) if let Some(way) = way_of(*step) => {
                toolbox.move_to(toolbox.cursor + way * if is_shifted { STRIDE } else { 1 }, &mut draft.level);
                viewport.show(middle_of(toolbox.cursor));
            }
            Intent::Step(Step::Back) if toolbox.load.is_some() => toolbox.load = None,
            &Intent::Click(Some(Spot::Item(index))) => toolbox.choose(swatches.get(index)?.clone()),
            &Intent::Slide(Spot::Timeline, part) => viewport.focus.x = part * draft.level.size().x as f32,
            &Intent::Wheel(notches) if picture.pointer_in_overlay().x < panel::WIDTH => {
                toolbox.choose(cycled(&swatches, &toolbox.swatch, -notches))
            }
            &Intent::Wheel(notches) => viewport.zoom(notches, pointed),
            Intent::Click(_) => {}
            _ => return None,
        }
        Some(())
    }
}

fn press(
    key: &str,
    is_shifted: bool,
    Document { toolbox, viewport, draft, .. }: &mut Document,
    swatches: &[Swatch],
) -> Option<()> {
    let tools = Tool::ALL.map(|(tool, ..)| tool);
    match key {
        _ if PAINTING.contains(&key) || ERASING.contains(&key) => {
            toolbox.press(ERASING.contains(&key), &mut draft.level)
        }
        _ if let Some(&(tool, ..)) = Tool::ALL.iter().find(|(_, own, _)| *own == key) => toolbox.take(tool),
        "PadNorth" => toolbox.take(cycled(&tools, &toolbox.tool, 1)),
        "KeyQ" | "PadLB" => toolbox.choose(cycled(swatches, &toolbox.swatch, -1)),
        "KeyE" | "PadRB" => toolbox.choose(cycled(swatches, &toolbox.swatch, 1)),
        "KeyZ" | "PadLT" | "KeyY" | "PadRT" => {
            toolbox.take(toolbox.tool);
            if is_shifted || matches!(key, "KeyY" | "PadRT") { draft.redo() } else { draft.undo() }
        }
        "Equal" | "NumpadAdd" => viewport.zoom(1, middle_of(toolbox.cursor)),
        "Minus" | "NumpadSubtract" => viewport.zoom(-1, middle_of(toolbox.cursor)),
        "PadSelect" => viewport.zoom(if viewport.is_furthest() { 8 } else { -3 }, middle_of(toolbox.cursor)),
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
        let document = shared.document.as_mut()?;
        let transition = match intent {
            _ if self.work(intent, user, document, &shared.content).is_some() => Transition::Stay,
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
        if let Some(document) = &mut shared.document {
            let half_lives = if shared.saved.settings.reduced_motion {
                f32::INFINITY
            } else {
                time.elapsed.as_secs_f32() / 0.04
            };
            self.shown = self.shown.eased(document.viewport, half_lives);
            document.search.listen();
        }
        Transition::Stay
    }

    fn draw_world(&mut self, Shared { document, content, .. }: &mut Shared, scene: &mut Scene) {
        if let Some(Document { preview, draft, game, mode, .. }) = document {
            preview.follow_swatches(&draft.level, *game, mode, content);
            preview.follow(&draft.level, self.shown, &content.games[*game], mode);
            preview.view(self.shown, &content.art, scene);
        }
    }

    fn draw(&self, shared: &Shared, canvas: &mut Canvas) {
        if let Some(document) = &shared.document {
            marks::draw(document, self.shown, &mut canvas.scene);
            panel::draw(document, shared, canvas);
        }
    }

    fn activity(&self, shared: &Shared) -> Activity {
        Activity {
            music: Some("menu"),
            caption: Some("window-editor"),
            is_waiting: shared.document.as_ref().is_some_and(|document| document.search.is_searching()),
            covered: panel::WIDTH,
            has_cursor: true,
            ..Activity::default()
        }
    }
}

/// A stroke is saved, and undone, as one.
fn settle_between_strokes(shared: &mut Shared) {
    if shared.document.as_ref().is_some_and(|document| document.toolbox.stroke.is_none())
        && shared.settle_draft()
    {
        shared.sound(Sound::Cursor);
    }
}
