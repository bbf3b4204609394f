//! The look's sliders and the frame's statistics, at the top right.

use std::time::Duration;

use glam::vec2;

use super::theme::*;
use super::{Canvas, Spot};
use crate::arcade::Statistics;
use crate::arcade::looks::LookChoice;
use crate::scene::{Label, Rect};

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
        let overlay = &mut canvas.scene.overlay;
        overlay.panel(
            Rect::new(corner, vec2(WIDTH, 54.0 + 46.0 * (looks.sliders().len() as f32).max(0.6))),
            10.0,
            INK,
        );
        if looks.sliders().len() == 0 {
            overlay.text(
                Label::left(vec2(left, corner.y + 58.0), TINY).colour(DIM),
                language.text("sliders-none"),
            );
        }
        canvas.clipped(
            Label::left(vec2(left, corner.y + 26.0), SMALL).colour(GOLD),
            right - left,
            language.term(&looks.present),
        );
        for (index, slider) in looks.sliders().enumerate() {
            let y = corner.y + 58.0 + 46.0 * index as f32;
            canvas.clipped(Label::left(vec2(left, y), TINY).colour(DIM), 170.0, language.term(&slider.name));
            canvas
                .scene
                .overlay
                .text(Label::right(vec2(right, y), TINY), format_args!("{:.2}", slider.value));
            let track = Rect { min: vec2(left, y + 16.0), max: vec2(right, y + 22.0) };
            canvas.slider(
                track,
                (slider.value - slider.least) / (slider.most - slider.least),
                Spot::Slider(index),
            );
        }
    }
}
