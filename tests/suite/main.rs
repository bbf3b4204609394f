//! The tests that cross modules, as one program so that they link once.
mod assets;
mod check;
mod command_line;
mod culling;
mod desktop;
mod diagrams;
mod diorama;
mod formats;
mod layers;
mod look_faults;
mod looks;
mod pictures;
mod pixels;
mod program;
mod sound;
mod stored;
mod window;
