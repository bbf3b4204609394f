//! Crumbling blocks, switched blocks, switches and doors.

use glam::{IVec2, Vec3, vec3};

use super::floor_of;
use super::things::{GOLD, IRON, SPARK, STEEL, paint};
use crate::games::kit::{Frame, Palette};
use crate::games::platformer::Platformer;
use crate::games::platformer::course::tile;
use crate::scene::{Colour, Cube, Material, Paint, Role};
use crate::sim::{Bounds, Seconds, World};

/// The paints of the `1`s and of the `2`s. Only the first has a stud, for those who see no colours.
const SWITCHED: [Paint; 2] = [paint(0xffd21f, Material::Gloss), paint(0x2fb8ff, Material::Gloss)];
/// On a beat, blocks shrink for this long before they go.
const WARNING: Seconds = Seconds(0.4);
const DOOR_SECONDS: f32 = 0.6;
const DEPTH: f32 = 1.4;

pub fn draw(game: &Platformer, frame: &mut Frame, palette: &Palette, seen: Bounds) {
    for cell in seen.cells() {
        match game.course.block_at(cell) {
            Some(tile::CRUMBLE) if game.has_block(cell) => crumbling(game, frame, cell, palette["pebble"]),
            Some(tile::CRUMBLE) => {}
            Some(tile::DOOR) => door(game, frame, cell),
            Some(block) => switched(game, frame, cell, block == tile::BLOCK_ON),
            None if game.course.has(cell, tile::SWITCH) => switch(game, frame, cell),
            None => {}
        }
    }
}

fn middle(cell: IVec2) -> Vec3 {
    floor_of(cell) + Vec3::Y / 2.0
}

/// Four loose stones, which rattle once they are stood on.
fn crumbling(game: &Platformer, frame: &mut Frame, cell: IVec2, stone: Paint) {
    let age = game.blocks.cracked_at(cell).map_or(0.0, |since| frame.since(since));
    for (index, (x, y)) in [(-0.24, 0.26), (0.25, 0.26), (-0.2, -0.2), (0.22, -0.16)].into_iter().enumerate()
    {
        let rattle = (age * 60.0 + index as f32 * 2.0).sin() * age.min(0.5) * 0.16;
        let (size, shade) =
            (if y > 0.0 { 0.45 } else { 0.34 }, 0.12 * ((cell.x as usize + index) % 3) as f32);
        let paint = stone.mix(Colour::hex(0xd9a066), 0.7).mix(Colour::BLACK, shade);
        frame.add(
            Cube::new(middle(cell) + vec3(x + rattle, y, 0.0), vec3(size, size, DEPTH), paint)
                .role(Role::Floor),
        );
    }
}

/// A block, or the corners of where it will be.
fn switched(game: &Platformer, frame: &mut Frame, cell: IVec2, is_first: bool) {
    let (at, paint) = (middle(cell), SWITCHED[usize::from(!is_first)]);
    if !game.has_block(cell) {
        for (x, y) in [(-0.38, -0.38), (-0.38, 0.38), (0.38, -0.38), (0.38, 0.38)] {
            frame.add(
                Cube::even(at + vec3(x, y, 0.0), 0.2, Paint { material: Material::Glow, ..paint })
                    .role(Role::Effect),
            );
        }
        return;
    }
    let left = game.beat().map(|beat| game.tuning.blocks.beat_seconds.ticks() - beat);
    let size = 0.98 - left.map_or(0.0, |left| (WARNING.ticks() - left).seconds() * 0.7);
    frame.add(Cube::new(at + Vec3::Y * (1.0 - size) / 2.0, vec3(size, size, DEPTH), paint).role(Role::Floor));
    let mark = if is_first { vec3(0.34, 0.34, DEPTH + 0.1) } else { vec3(0.6, 0.12, DEPTH + 0.1) };
    frame.add(Cube::new(at, mark, paint.mix(Colour::WHITE, 0.75)).role(Role::Floor));
}

/// A lamp in a cage, in the colour of the blocks that it will bring.
fn switch(game: &Platformer, frame: &mut Frame, cell: IVec2) {
    let lamp = Paint { material: Material::Glow, ..SWITCHED[usize::from(!game.blocks.is_flipped)] };
    let turn = glam::Quat::from_rotation_y(frame.idle_seconds() * 2.0);
    frame.add(Cube::even(middle(cell), 0.42, lamp).turned(turn).role(Role::Pickup));
    for y in [-0.38, 0.38] {
        frame.add(Cube::new(middle(cell) + Vec3::Y * y, vec3(0.7, 0.12, 0.7), STEEL).role(Role::Pickup));
    }
}

/// Bars with a lock on them, which draw back into the wall behind.
fn door(game: &Platformer, frame: &mut Frame, cell: IVec2) {
    let open = match game.blocks.opened_at {
        Some(tick) if tick == Default::default() || game.now() < tick => 1.0,
        Some(tick) => frame.since(tick) / DOOR_SECONDS,
        None => 0.0,
    };
    if open < 1.0 {
        let (at, shut) = (middle(cell), 1.0 - open);
        frame.add(Cube::new(at, vec3(0.9 * shut, 1.0, DEPTH), IRON).role(Role::Wall));
        frame.add(Cube::new(at, vec3(1.0, 0.14, DEPTH + 0.1) * shut, GOLD).role(Role::Wall));
        frame.add(Cube::new(at, vec3(0.3, 0.42, DEPTH + 0.2) * shut, SPARK).role(Role::Wall));
    }
}
