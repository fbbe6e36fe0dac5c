//! Runs the tool for its tests, and makes the vector files that they and the fuzzer start from.

mod folder;
mod program;
pub mod samples;
pub mod shapes;

pub use folder::Folder;
pub use program::Program;
