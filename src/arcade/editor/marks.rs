//! What the editor draws over the level: its grid, the cursor, routes, and what the search found wrong.

use glam::{IVec2, Vec2, vec2};

use super::Document;
use super::search::Finding;
use super::toolbox::Area;
use super::viewport::{Plane, Viewport};
use crate::arcade::view::theme::*;
use crate::games::kit::Tile;
use crate::scene::{Colour, Label, Scene};
use crate::sim::{cell_at, cells_between, middle_of};

pub(super) const ROUTE: Colour = Colour::hex(0x7dff8a);
const TRAIL: Colour = Colour::hex(0xff9de1);
/// A path is broken where it leaps further than this: through a portal, or back to a checkpoint.
const LEAP: f32 = 2.5;

/// Draws in a level's own coordinates, on the part of it that is in sight.
struct Pen<'a> {
    scene: &'a mut Scene,
    plane: Plane,
    sight: [IVec2; 2],
}

pub(super) fn draw(document: &Document, viewport: Viewport, scene: &mut Scene) {
    let (Some(plane), level) = (document.preview.plane(), &document.draft.level) else { return };
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
        .map(|corner| cell_at(viewport.point_under(corner, plane, scene)));
    let sight = [
        corners.into_iter().fold(IVec2::MAX, IVec2::min),
        corners.into_iter().fold(IVec2::MIN, IVec2::max) + 1,
    ];
    let mut pen = Pen { scene, plane, sight };
    pen.grid(level.size());
    pen.outline(Area { least: IVec2::ZERO, size: level.size() }, Colour::WHITE.faded(0.55));
    let unseen = Vec::from_iter(document.preview.unseen());
    for cell in cells_between(sight[0], sight[1]).filter(|&cell| unseen.contains(&level.symbol(cell))) {
        pen.letter(cell, level.symbol(cell), Colour::WHITE);
    }
    pen.path(&document.trail, TRAIL);
    match &document.search.finding {
        Finding::None => {}
        Finding::Route(route) => pen.path(route, ROUTE),
        &Finding::Stuck(_, cell) => pen.alarm(cell, '?'),
    }
    document.search.out_of_reach.iter().for_each(|&cell| pen.alarm(cell, '!'));
    if let Some((_, Some(cell))) = document.refusal {
        pen.alarm(cell, level.symbol(cell));
    }
    let area = document.toolbox.area(level);
    if let Some((from, _)) = document.toolbox.load {
        pen.outline(from, DIM);
        for cell in cells_between(area.least.max(sight[0]), (area.least + area.size).min(sight[1])) {
            let symbol = level.symbol(cell - area.least + from.least);
            (symbol != Tile::EMPTY.0).then(|| pen.letter(cell, symbol, GOLD));
        }
    }
    pen.outline(area, GOLD);
}

impl Pen<'_> {
    fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        let [least, most] = self.sight.map(|corner| corner.as_vec2());
        if from.max(to).cmpge(least).all() && from.min(to).cmple(most).all() {
            let [from, to] = [from, to].map(|end| self.plane.place(end.clamp(least, most)));
            self.scene.line(from, to, width, colour);
        }
    }

    fn grid(&mut self, size: IVec2) {
        let ([least, most], faint) =
            (self.sight.map(|it| it.clamp(IVec2::ZERO, size)), Colour::WHITE.faded(0.18));
        (least.x..=most.x)
            .for_each(|x| self.line(vec2(x as f32, 0.0), vec2(x as f32, size.y as f32), 1.0, faint));
        (least.y..=most.y)
            .for_each(|y| self.line(vec2(0.0, y as f32), vec2(size.x as f32, y as f32), 1.0, faint));
    }

    fn outline(&mut self, Area { least, size }: Area, colour: Colour) {
        let corners = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y, IVec2::ZERO]
            .map(|it| (least + it * size).as_vec2());
        corners.array_windows().for_each(|&[from, to]| self.line(from, to, 3.0, colour));
    }

    fn path(&mut self, points: &[Vec2], colour: Colour) {
        for (width, colour) in [(6.0, INK), (3.0, colour)] {
            let steps = points.array_windows().filter(|[from, to]| from != to && from.distance(*to) < LEAP);
            steps.for_each(|&[from, to]| self.line(from, to, width, colour));
        }
    }

    fn alarm(&mut self, cell: IVec2, letter: char) {
        self.outline(Area::between(cell, cell), ALARM);
        self.letter(cell, letter, ALARM);
    }

    fn letter(&mut self, cell: IVec2, letter: char, colour: Colour) {
        if let Some(at) = self.scene.project(self.plane.place(middle_of(cell))) {
            self.scene.overlay.text(Label::centre(at, SMALL).colour(colour).outlined(), letter);
        }
    }
}
