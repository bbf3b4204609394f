//! The tests that cross modules, as one program so that they link once.
mod check;
mod culling;
mod diorama;
mod formats;
mod look_faults;
mod looks;
mod pictures;
mod pixels;
mod sound;
