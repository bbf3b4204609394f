//! A state machine's graph, with its states round an ellipse.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use crate::arcade::view::theme::*;
use crate::games::kit::{Language, PastChange};
use crate::scene::{Colour, Label, Overlay, Rect, font};
use crate::sim::fsm::{ANY, Edge};

/// Draws the graph in `area`, with the present state and the last transition lit.
pub(super) fn draw(
    overlay: &mut Overlay,
    language: &Language,
    area: Rect,
    edges: &[Edge],
    state: &str,
    last: Option<&PastChange>,
) {
    let mut names: Vec<&str> = Vec::new();
    for name in edges.iter().flat_map(|edge| [edge.from, edge.to]) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let node = |name: &str| {
        let turn = names.iter().position(|other| *other == name).unwrap_or(0) as f32 / names.len() as f32;
        let centre = area.centre() - Vec2::from_angle(turn * TAU) * (area.size() / 2.0 - vec2(46.0, 14.0));
        Rect::around(centre, vec2(font::width(language.term(name), TINY) + 18.0, 24.0))
    };
    let taken = last.and_then(|last| {
        [last.from, ANY]
            .iter()
            .find_map(|from| edges.iter().find(|edge| (edge.from, edge.to) == (*from, last.to)))
    });
    for (from, to) in BTreeSet::from_iter(edges.iter().map(|edge| (edge.from, edge.to))) {
        arrow(overlay, node(from), node(to), 1.5, DIM.faded(0.45));
    }
    if let Some(edge) = taken {
        arrow(overlay, node(edge.from), node(edge.to), 3.0, GOLD);
    }
    for &name in &names {
        let (fill, ink) = match name {
            _ if name == state => (GOLD, INK),
            ANY => (Colour::hex(0x20243d), DIM),
            _ => (Colour::hex(0x3a4168), Colour::WHITE),
        };
        overlay.panel(node(name), 7.0, fill);
        overlay.text(Label::centre(node(name).centre(), TINY).colour(ink), language.term(name));
    }
}

fn arrow(overlay: &mut Overlay, from: Rect, to: Rect, width: f32, colour: Colour) {
    let mut path =
        |points: &[Vec2]| points.windows(2).for_each(|ends| overlay.line(ends[0], ends[1], width, colour));
    let (tip, heading) = match (to.centre() - from.centre()).try_normalize() {
        Some(heading) => {
            // Each keeps to its own side, so that a way there and a way back are both seen.
            let side = heading.perp() * 3.0;
            let rim = |rect: Rect| heading * ((rect.size() / 2.0 + 3.0) / heading.abs()).min_element();
            let tip = to.centre() - rim(to) + side;
            path(&[from.centre() + rim(from) + side, tip]);
            (tip, heading)
        }
        None => {
            let side = vec2(from.max.x + 1.0, from.centre().y);
            let corners = [vec2(0.0, -6.0), vec2(14.0, -6.0), vec2(14.0, 6.0), vec2(0.0, 6.0)];
            path(&corners.map(|corner| side + corner));
            (side + corners[3], Vec2::NEG_X)
        }
    };
    path(&[tip - heading * 7.0 + heading.perp() * 4.0, tip, tip - heading * 7.0 - heading.perp() * 4.0]);
}
