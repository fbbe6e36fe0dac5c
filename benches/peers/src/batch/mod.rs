//! The suites for `tautochrone::batch` and prepared keys.

pub mod lengths;
pub mod peers;
mod workload;

use contenders::job::{Curve, Operation};

/// The usual length of a batch.
const ITEMS: usize = 1024;

fn label(curve: Curve, operation: Operation) -> String {
    match operation {
        Operation::Keygen => format!("{curve} public keys"),
        _ => format!("{curve} {operation}"),
    }
}
