//! The machine around the arcade: the window loop, input devices, audio and file watching.

pub mod audio;
