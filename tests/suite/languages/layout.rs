//! Finds text that is cut short, leaves its box or the screen, or runs into other text.

use cubecade::glam::{Vec2, vec2};
use cubecade::scene::{Colour, Label, Overlay, Rect, Shape};

/// Text with an outline floats over the world, and has no box.
pub fn faults(overlay: &Overlay) -> Vec<String> {
    let (mut faults, mut boxes) = (Vec::new(), vec![Rect::new(Vec2::ZERO, overlay.size())]);
    let mut written: Vec<(Rect, &str)> = Vec::new();
    for shape in overlay.shapes() {
        match shape {
            Shape::Panel { rect, colour, .. } if rect.size().min_element() > 16.0 => {
                written.retain(|(other, _)| !(colour.0[3] > 225 && overlap(rect, other)));
                boxes.push(*rect);
            }
            Shape::Text { label, words } if !label.outlined && !words.is_empty() => {
                let (text, rect) = (overlay.words(words), label.bounds(overlay.words(words)));
                let home = boxes.iter().rfind(|it| it.contains(rect.centre())).unwrap_or(&boxes[0]);
                let holds = |it: &Rect| it.grown(0.5).contains(rect.min) && it.grown(0.5).contains(rect.max);
                if !holds(home) || !holds(&boxes[0]) {
                    faults.push(format!("`{text}` overflows its box"));
                }
                if text.ends_with('…') && text.chars().count() > 3 && !text.starts_with("Get ready") {
                    faults.push(format!("`{text}` is cut short"));
                }
                // A title's letters are each drawn twice, for a shadow.
                let hit = written.iter().find(|(other, words)| overlap(&rect, other) && *words != text);
                faults.extend(hit.map(|(_, other)| format!("`{text}` runs into `{other}`")));
                written.push((rect, text));
            }
            _ => {}
        }
    }
    faults
}

fn overlap(one: &Rect, other: &Rect) -> bool {
    (one.max.min(other.max) - one.min.max(other.min)).min_element() > 0.5
}

#[test]
fn each_kind_of_fault_is_found() {
    let (mut overlay, at) = (Overlay::default(), |x, y| Label::left(vec2(x, y), 14.0));
    overlay.clear(4.0 / 3.0);
    overlay.panel(Rect::new(Vec2::ZERO, vec2(100.0, 100.0)), 0.0, Colour::BLACK);
    for (label, text) in [
        (at(5.0, 20.0), "fits"),
        (at(5.0, 50.0), "far too long"),
        (at(20.0, 22.0), "on"),
        (at(5.0, 80.0), "cut…"),
    ] {
        overlay.text(label, text);
    }
    assert_eq!(
        faults(&overlay),
        ["`far too long` overflows its box", "`on` runs into `fits`", "`cut…` is cut short"]
    );
}
