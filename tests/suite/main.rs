//! The tests that cross modules, as one program so that they link once.
mod culling;
mod pictures;
mod pixels;
