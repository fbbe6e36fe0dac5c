//! NIST's ACVP vector sets. `internalProjection.json` is a whole set. A prompt or a request is
//! the questions of one, and expected results or a response are the answers.

mod agreement;
mod ecdsa;
mod mode;
mod origin;
mod pairing;
mod set;

pub use pairing::{Outcome, Placed, pair};
pub use set::{Role, Set};

use origin::Origin;
