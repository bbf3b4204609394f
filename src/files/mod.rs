//! The disk: the root and its embedded copies, saves, and other tools' formats.

mod content;
mod disk;
mod root;
mod store;

pub use content::{
    first_level, load_content, load_loose_level, load_tuning, loose_name, refresh_art, refresh_content,
};
pub use disk::{MOST_TEXT_BYTES, has_extension, read, read_text, unused_path, write, write_png};
pub use root::Root;
pub use store::{Store, read_replay};
