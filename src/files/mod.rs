//! The disk: the root and its embedded copies, saves, and other tools' formats.

mod art;
mod code;
mod content;
mod disk;
mod kind;
mod languages;
mod level_file;
mod levels;
mod manifest;
mod output;
mod root;
mod store;
mod tiled;
mod tuning;
mod vox;

pub use art::refresh_art;
pub use code::{decode, encode, holds_code};
pub use content::{find_language, load_content, refresh_content};
pub use disk::{MOST_TEXT_BYTES, has_extension, numbered_paths, read, read_text, unused_path, write};
pub use kind::{Kind, whole_look};
pub use languages::untranslated;
pub use level_file::LevelFile;
pub use levels::{
    LooseLevel, first_level, is_map, level_files, level_path, load_loose_level, loose_name, place_level,
};
pub use output::{Format, MAKER, Output};
pub use root::{Root, list_folder};
pub use store::{Store, read_replay};
pub use tiled::Reading;
pub use tuning::{check_figures, load_tuning};
pub use vox::read_model;
