//! The disk: the root and its embedded copies, saves, and other tools' formats.

mod content;
mod disk;
mod root;

pub use content::{first_level, load_content, load_level, load_tuning, refresh_art, refresh_content};
pub use disk::{MOST_TEXT_BYTES, has_extension, read, read_text, write, write_png};
pub use root::Root;
