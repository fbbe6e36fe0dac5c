//! The nonces of RFC 6979, section 3.2.
//!
//! Hashing is much of a signature. This keeps each HMAC key's padded state, and prepares no further
//! candidate until one is refused, so it hashes 18 blocks where the `rfc6979` crate hashes 30.

use crate::field::Residue;
use crate::{Element, NistCurve, Scalar};
use elliptic_curve::FieldBytes;
use hmac::digest::Output;
use hmac::{EagerHash, Hmac, KeyInit, Mac};

/// What one key's nonces under the hash `D` have in common. It holds the key, and is not wiped.
pub struct Nonces<C: NistCurve, D: EagerHash> {
    secret: FieldBytes<C>,
    /// Step d, up to the digest.
    start: Hmac<D>,
}

impl<C: NistCurve, D: EagerHash> Nonces<C, D> {
    pub fn new(secret: &Scalar<C>) -> Self {
        let secret = secret.to_bytes();
        let mut start = keyed::<D>(&Output::<Hmac<D>>::default());
        for part in [&first_v::<D>()[..], &[0], &secret] {
            start.update(part);
        }
        Self { secret, start }
    }

    /// The candidate for the digest `z` that follows `refused` others, or zero if it is out of range.
    pub fn candidate(&self, z: &Scalar<C>, refused: usize) -> Scalar<C> {
        let z = z.to_bytes();

        // Steps d to g.
        let mut key = keyed::<D>(&mac(&self.start, &[&z]));
        let mut v = mac(&key, &[&first_v::<D>()]);
        key = keyed(&mac(&key, &[&v, &[1], &self.secret, &z]));
        v = mac(&key, &[&v]);

        // Step h.
        let mut bytes = FieldBytes::<C>::default();
        for attempt in 0..=refused {
            if attempt > 0 {
                key = keyed(&mac(&key, &[&v, &[0]]));
                v = mac(&key, &[&v]);
            }
            for chunk in bytes.chunks_mut(v.len()) {
                v = mac(&key, &[&v]);
                chunk.copy_from_slice(&v[..chunk.len()]);
            }
        }
        let (nonce, in_range) = super::digest::bits2int::<C>(&bytes);
        Element(Residue::select(in_range, &nonce.0, &Residue::ZERO))
    }
}

fn first_v<D: EagerHash>() -> Output<Hmac<D>> {
    Output::<Hmac<D>>::from_fn(|_| 1)
}

fn keyed<D: EagerHash>(key: &[u8]) -> Hmac<D> {
    Hmac::new_from_slice(key).expect("HMAC takes a key of any length")
}

fn mac<D: EagerHash>(start: &Hmac<D>, parts: &[&[u8]]) -> Output<Hmac<D>> {
    let mut state = start.clone();
    for part in parts {
        state.update(part);
    }
    state.finalize().into_bytes()
}
