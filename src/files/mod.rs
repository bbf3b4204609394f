//! The disk: the root and its embedded copies, saves, and other tools' formats.

mod disk;
mod root;

pub use disk::{MOST_TEXT_BYTES, has_extension, read, read_text, write, write_png};
pub use root::Root;
