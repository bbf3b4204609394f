//! The tests that cross modules, as one program so that they link once.
mod pictures;
mod pixels;
