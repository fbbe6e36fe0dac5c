//! Loading a key file, in three steps:
//!
//! 1. `layers` removes the file's wrappings, and hands each layer to `pem`, `asn1` or `json`.
//! 2. Those report each key or other `Item` that they find to `search`, which chooses one key.
//! 3. `loader` runs both, or `bare` for a bare key, and then erases the stack.

mod asn1;
mod bare;
mod candidate;
mod der_error;
mod foreign;
mod item;
mod json;
mod jwk;
mod key_file;
mod layers;
mod loader;
mod parameters;
mod pem;
mod search;
mod set;
mod shorthand;
mod text;

pub use key_file::{Key, KeyFile};
pub use loader::Loader;
pub use set::verifying_jwks;
