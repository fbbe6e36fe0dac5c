//! `tautochrone vectors`, run as a user runs it.

mod damage;
mod files;
mod formats;
mod own;
#[path = "../support/program.rs"]
mod program;
mod samples;
mod tool;
