//! `tautochrone vectors`, run as a user runs it.

mod damage;
mod faults;
mod files;
mod formats;
mod own;
#[path = "../support/program.rs"]
mod program;
mod samples;
mod sessions;
mod shapes;
mod tool;
mod unreported;
