//! All the subject's `unsafe`.

#![allow(unsafe_code)]

mod arena;
mod hooks;
#[cfg(target_arch = "x86_64")]
pub mod vector;

pub use arena::Arena;
pub use hooks::{Log, trace_reset};
