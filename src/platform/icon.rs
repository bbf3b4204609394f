//! The window's icon: a cube, seen from a corner.

use winit::window::Icon;

const SIZE: u32 = 64;

pub(super) fn icon() -> Option<Icon> {
    let pixel = |index: u32| {
        let [x, y] = [index % SIZE, index / SIZE].map(|at| (at as f32 + 0.5) / SIZE as f32 * 2.0 - 1.0);
        // How far the edges that meet in the middle have risen at this x.
        let rise = x.abs() * 30f32.to_radians().tan();
        match () {
            () if rise > 0.5 || y.abs() > 1.0 - rise => [0, 0, 0, 0],
            () if y < -rise => [0x6b, 0xe0, 0x6a, 0xff],
            () if x < 0.0 => [0xf0, 0x54, 0x4f, 0xff],
            () => [0x3b, 0x82, 0xf6, 0xff],
        }
    };
    Icon::from_rgba((0..SIZE * SIZE).flat_map(pixel).collect(), SIZE, SIZE).ok()
}
