//! The colours and text sizes of every screen.

use crate::scene::Colour;

pub const PANEL: Colour = Colour([13, 15, 30, 232]);
pub const PLATE: Colour = Colour([13, 15, 30, 185]);
pub const INK: Colour = Colour::hex(0x14172b);
pub const DIM: Colour = Colour::hex(0xa3aed0);
pub const GOLD: Colour = Colour::hex(0xffd94f);
pub const ALARM: Colour = Colour::hex(0xff7a6b);
pub const TINY: f32 = 10.5;
pub const SMALL: f32 = 14.0;
pub const MEDIUM: f32 = 21.0;
pub const LARGE: f32 = 42.0;
