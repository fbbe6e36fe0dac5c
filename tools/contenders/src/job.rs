//! The jobs that every library does, each by its fastest public route, bytes in and bytes out.

use std::fmt;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Curve {
    P256,
    P384,
    P521,
}

/// Points are uncompressed SEC1, signatures are fixed-width, and the hash is the curve's usual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Operation {
    /// From the library's default source of randomness to an encoded public key
    Keygen,
    /// From a loaded secret and a peer's encoded point to the shared bytes
    Ecdh,
    /// From a loaded key and a message to a signature, with the library's default kind of nonce
    Sign,
    /// From an encoded key, a message and a signature to a verdict
    Verify,
}

impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::P256 => "P-256",
            Self::P384 => "P-384",
            Self::P521 => "P-521",
        })
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Keygen => "keygen",
            Self::Ecdh => "ECDH",
            Self::Sign => "sign",
            Self::Verify => "verify",
        })
    }
}

/// A key pair, a message and its signature. Each operation takes the parts that it needs.
#[derive(Clone)]
pub struct Input {
    pub secret: Vec<u8>,
    pub public: Vec<u8>,
    pub message: [u8; 32],
    pub signature: Vec<u8>,
}

/// Room for the longest output, a P-521 point, so that no call allocates for it.
pub const OUTPUT_CAPACITY: usize = 133;

/// One call with its keys loaded. Running it is all that is timed.
///
/// It appends its output to a buffer that has room. Verification's output is one byte, 1 if valid.
pub type Call<'a> = Box<dyn FnMut(&mut Vec<u8>) + 'a>;

/// One library on one curve. The methods run outside the timing.
pub trait Contender {
    fn keygen(&self) -> Call<'_>;

    /// Makes a new secret, since ring can load none, and gives its public key with a call that
    /// agrees with `peer`. The call runs once only, since ring's secrets allow no more.
    fn ecdh<'a>(&'a self, peer: &'a [u8]) -> (Vec<u8>, Call<'a>);

    fn sign<'a>(&'a self, input: &'a Input) -> Call<'a>;

    fn verify<'a>(&'a self, input: &'a Input) -> Call<'a>;
}
