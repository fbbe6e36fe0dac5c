//! `tautochrone vectors`, run as a user runs it.

mod damage;
mod faults;
mod files;
mod formats;
mod own;
mod sessions;
mod tool;
mod unreported;

use cli_test_support::{samples, shapes};
