//! The tests that cross modules, as one program so that they link once.
mod culling;
mod diorama;
mod look_faults;
mod looks;
mod pictures;
mod pixels;
mod sound;
