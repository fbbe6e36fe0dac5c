//! Recognises a vector file by its content and reads its cases. No curve arithmetic runs here.

mod acvp;
mod agreement;
mod batch;
mod cavp;
mod contents;
mod error;
mod fields;
mod format;
mod json;
mod own;
mod parts;
mod resemblance;
mod rfc6979;
mod rfc9380;

pub use batch::{Batch, cases};
pub use error::ReadError;

use contents::Contents;
use error::Result;
