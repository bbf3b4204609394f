//! The disk: the root and its embedded copies, saves, and other tools' formats.

mod art;
mod content;
mod disk;
mod kind;
mod languages;
mod levels;
mod manifest;
mod output;
mod root;
mod store;
mod tiled;
mod vox;

pub use art::refresh_art;
pub use content::{check_figures, find_language, load_content, load_tuning, refresh_content};
pub use disk::{MOST_TEXT_BYTES, has_extension, numbered_paths, read, read_text, unused_path, write};
pub use kind::{Kind, whole_look};
pub use languages::untranslated;
pub use levels::{LooseLevel, first_level, level_files, load_loose_level, loose_name, place_level};
pub use output::{Format, MAKER, Output};
pub use root::{Root, list_folder};
pub use store::{Store, read_replay};
pub use vox::read_model;
