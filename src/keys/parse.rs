//! Parsing the name of a curve or a hash.

use super::{Curve, Error, Hash, Result};
use core::str::FromStr;

/// Takes `P-256`, `p256`, `nistp256`, `secp256r1` or `prime256v1` and their like, in any case.
impl FromStr for Curve {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let matches = |known: &&str| known.eq_ignore_ascii_case(name);
        Self::ALL
            .into_iter()
            .find(|curve| curve.names().iter().any(matches))
            .ok_or(Error::UnknownCurveName)
    }
}

/// Takes `sha256`, `SHA-256` or `SHA2-256` and their like, in any case.
impl FromStr for Hash {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "sha256" | "sha-256" | "sha2-256" => Ok(Self::Sha256),
            "sha384" | "sha-384" | "sha2-384" => Ok(Self::Sha384),
            "sha512" | "sha-512" | "sha2-512" => Ok(Self::Sha512),
            _ => Err(Error::UnknownHashName),
        }
    }
}
