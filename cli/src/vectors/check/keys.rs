//! Key pairs and ECDH.

use super::{
    Checked, TestedCurve,
    values::{nonzero_scalar, public_key, same, same_or_refused, uncompressed},
};
use crate::vectors::hash::MessageHash;
use tautochrone::elliptic_curve::{SecretKey, ecdh::diffie_hellman};

pub fn key_pair<C: TestedCurve>(secret: &[u8], public: Option<&[u8]>) -> Checked {
    let key = SecretKey::<C>::from_slice(secret).ok();
    let computed = key.map(|key| uncompressed::<C>(*key.public_key().as_affine()));
    same_or_refused("public key", computed, public)
}

pub fn shared_secret<C: TestedCurve>(
    secret: &[u8],
    peer: &[u8],
    hash: Option<MessageHash>,
    shared: &[u8],
) -> Checked {
    let computed = diffie_hellman(
        nonzero_scalar::<C>(secret)?,
        public_key::<C>(peer)?.as_affine(),
    );
    let z = computed.raw_secret_bytes();
    match hash {
        None => same("shared secret", z, shared),
        Some(hash) => same("hash of the shared secret", hash.digest(z), shared),
    }
}
