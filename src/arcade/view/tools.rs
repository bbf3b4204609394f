//! The look's sliders and the frame's statistics, at the top right.

use std::time::Duration;

use glam::{Vec2, vec2};

use super::theme::*;
use super::{Canvas, Spot};
use crate::arcade::Statistics;
use crate::arcade::looks::LookChoice;
use crate::scene::{Colour, Label, Rect};

const WIDTH: f32 = 280.0;
const PADDING: f32 = 18.0;

pub(super) fn draw(statistics: Option<Statistics>, looks: Option<&LookChoice>, canvas: &mut Canvas) {
    let language = canvas.language.clone();
    let mut corner = vec2(canvas.scene.overlay.size().x + canvas.covered.min(0.0) - WIDTH - 20.0, 20.0);
    let (left, right) = (corner.x + PADDING, corner.x + WIDTH - PADDING);
    if let Some(Statistics { frame, tick, gpu, cubes }) = statistics {
        let overlay = &mut canvas.scene.overlay;
        overlay.panel(Rect::new(corner, vec2(WIDTH, 104.0)), 10.0, INK);
        let mut y = corner.y + 22.0;
        let mut line = |name: &str, value: std::fmt::Arguments| {
            overlay.text(Label::left(vec2(left, y), TINY).colour(DIM), language.text(name));
            overlay.text(Label::right(vec2(right, y), TINY), value);
            y += 20.0;
        };
        let ms = |time: Duration| time.as_secs_f32() * 1e3;
        line("statistics-frame", format_args!("{:.0} fps   {:.1} ms", 1e3 / ms(frame).max(1.0), ms(frame)));
        line("statistics-tick", format_args!("{:.3} ms", ms(tick)));
        match gpu {
            Some(gpu) => line("statistics-gpu", format_args!("{:.2} ms", ms(gpu))),
            None => line("statistics-gpu", format_args!("{}", language.text("statistics-not-timed"))),
        }
        line("statistics-cubes", format_args!("{cubes}"));
        corner.y += 112.0;
    }
    if let Some(looks) = looks {
        sliders(looks, corner, canvas);
    }
}

/// A row for each slider. A colour's three share one, under a sample of it.
fn sliders(looks: &LookChoice, corner: Vec2, canvas: &mut Canvas) {
    let (language, all) = (canvas.language.clone(), Vec::from_iter(looks.sliders().enumerate()));
    let rows = || all.chunk_by(|(_, a), (_, b)| a.split_name().0 == b.split_name().0);
    let (left, right, count) =
        (corner.x + PADDING, corner.x + WIDTH - PADDING, (rows().count() as f32).max(0.6));
    let step = ((canvas.scene.overlay.size().y - corner.y - 64.0) / count).min(46.0);
    canvas.scene.overlay.panel(Rect::new(corner, vec2(WIDTH, 54.0 + step * count)), 10.0, INK);
    let title = Label::left(vec2(left, corner.y + 26.0), SMALL).colour(GOLD);
    canvas.clipped(title, right - left, language.term(&looks.present));
    if all.is_empty() {
        canvas.say(Label::left(vec2(left, corner.y + 58.0), TINY).colour(DIM), "sliders-none");
    }
    for (number, row) in rows().enumerate() {
        let (y, (_, first)) = (corner.y + 58.0 + step * number as f32, row[0]);
        let name = language.term(first.split_name().0).replace('_', " ");
        canvas.clipped(Label::left(vec2(left, y), TINY).colour(DIM), 160.0, &name);
        if let [r, g, b] = row {
            let [r, g, b] = [r, g, b].map(|(_, channel)| channel.value as u8);
            canvas.scene.overlay.panel(
                Rect::around(vec2(right - 24.0, y), vec2(48.0, 14.0)),
                4.0,
                Colour([r, g, b, 255]),
            );
        } else {
            canvas.scene.overlay.text(Label::right(vec2(right, y), TINY), first.digits());
        }
        let width = (right - left + PADDING) / row.len() as f32;
        for (place, &(index, slider)) in row.iter().enumerate() {
            let track = Rect::new(vec2(left + width * place as f32, y + 16.0), vec2(width - PADDING, 6.0));
            canvas.slider(track, slider.part(), Spot::Slider(index));
        }
    }
}
