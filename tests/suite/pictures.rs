//! Pictures for tests to compare, with each other and with the references in `tests/pictures`.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use cubecade::files;
use cubecade::glam::UVec2;
use cubecade::render::{Gpu, Offscreen};

/// Adapters round differently: a pixel is wrong when a channel is off by more than this.
const CHANNEL_TOLERANCE: u8 = 8;
/// The share of pixels that may be wrong against a reference, since adapters place edges differently.
const MOST_WRONG: f32 = 0.005;

/// The one adapter that the tests share. `WGPU_BACKEND` chooses it.
pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());
    &GPU
}

/// sRGBA pixels, row by row from the top.
pub struct Picture {
    pub size: UVec2,
    pub rgba: Vec<u8>,
}

impl Picture {
    /// What was drawn into `target`.
    pub fn of(target: &Offscreen) -> Self {
        Self { size: target.size(), rgba: target.read().unwrap() }
    }

    /// An RGBA PNG file.
    fn write(&self, path: &Path) {
        _ = std::fs::remove_file(path);
        files::Output::new(path, files::Format::Png).unwrap().write_png(self.size, &self.rgba).unwrap();
    }

    pub fn load(path: &Path) -> Self {
        let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut rgba).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgba, "{}", path.display());
        Self { size: UVec2::new(frame.width, frame.height), rgba }
    }

    /// The colour of one pixel.
    pub fn at(&self, x: u32, y: u32) -> [u8; 3] {
        let [r, g, b, _] = self.rgba.as_chunks().0[(y * self.size.x + x) as usize];
        [r, g, b]
    }

    /// How many pixels differ from `other`'s by more than rounding.
    pub fn wrong_pixels(&self, other: &Self) -> usize {
        self.differences(other).filter(|&wrong| wrong).count()
    }

    /// Fails unless this is like `tests/pictures/NAME.png`. With `CUBECADE_BLESS=1` it becomes that file.
    #[track_caller]
    pub fn assert_matches(&self, name: &str) {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/pictures/{name}.png"));
        if std::env::var_os("CUBECADE_BLESS").is_some() {
            self.write(&path);
        }
        assert!(
            path.exists(),
            "there is no {}. Look at {}, and if it is right run again with CUBECADE_BLESS=1",
            path.display(),
            self.save(name, "drawn").display()
        );
        let most_wrong = self.size.element_product() as f32 * MOST_WRONG;
        self.assert_like(&Self::load(&path), most_wrong as usize, name);
    }

    /// Fails, and saves both pictures and their difference, if more than `most_wrong` pixels differ.
    #[track_caller]
    pub fn assert_like(&self, expected: &Self, most_wrong: usize, name: &str) {
        let wrong = self.wrong_pixels(expected);
        if wrong > most_wrong {
            let shade = |wrong| if wrong { [255, 0, 255, 255] } else { [0, 0, 0, 255] };
            let rgba = self.differences(expected).flat_map(shade).collect();
            self.save(name, "drawn");
            expected.save(name, "expected");
            let difference = Self { size: self.size, rgba }.save(name, "difference");
            panic!("{wrong} pixels are wrong, and {most_wrong} may be: see {}", difference.display());
        }
    }

    fn differences(&self, other: &Self) -> impl Iterator<Item = bool> {
        assert_eq!(self.size, other.size, "the pictures differ in size");
        let pixels = self.rgba.chunks(4).zip(other.rgba.chunks(4));
        pixels.map(|(a, b)| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > CHANNEL_TOLERANCE))
    }

    /// Leaves it under `target/`, for a person to look at.
    pub fn save(&self, name: &str, what: &str) -> PathBuf {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("pictures/{name}.{what}.png"));
        self.write(&path);
        path
    }
}

fn dot(grey: u8) -> Picture {
    Picture { size: UVec2::ONE, rgba: vec![grey, grey, grey, 255] }
}

#[test]
fn a_missing_reference_fails() {
    // Blessing would make the reference that this test needs to be missing.
    let blessing = std::env::var_os("CUBECADE_BLESS").is_some();
    assert!(blessing || std::panic::catch_unwind(|| dot(0).assert_matches("never-drawn")).is_err());
}

#[test]
fn a_failed_comparison_saves_the_difference() {
    let saved = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pictures/dot.difference.png");
    std::fs::remove_file(&saved).ok();
    dot(100).assert_like(&dot(108), 0, "dot");
    assert!(std::panic::catch_unwind(|| dot(100).assert_like(&dot(109), 0, "dot")).is_err());
    assert_eq!(Picture::load(&saved).at(0, 0), [255, 0, 255]);
}
