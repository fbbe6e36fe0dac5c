//! The commands for keys and signatures. Each has its arguments and a `run`.

pub mod convert;
pub mod derive;
mod key_format;
pub mod keygen;
pub mod pubkey;
pub mod sign;
mod signature_format;
pub mod speed;
mod text_encoding;
pub mod verify;
