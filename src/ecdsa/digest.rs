//! From a message or its digest to the scalar that ECDSA signs: FIPS 186-5, section 6.4.1.

use crate::bigint::{Int, IntFor, Mask, Modulus};
use crate::point::Order;
use crate::{NistCurve, Scalar};
use ecdsa::Error;
use sha2::Digest;

/// SHA-1's length. A signature on a shorter digest is forged by search.
const SHORTEST: usize = 20;

/// Under the curve's own hash.
pub fn of_message<C: NistCurve>(message: &[u8]) -> Scalar<C> {
    bits2int::<C>(&C::Digest::digest(message)).0
}

pub fn of_prehash<C: NistCurve>(digest: &[u8]) -> Result<Scalar<C>, Error> {
    if digest.len() < SHORTEST {
        return Err(Error::new());
    }
    Ok(bits2int::<C>(digest).0)
}

/// RFC 6979's bits2int: as many bits as the order has, reduced, and whether they were below it.
pub fn bits2int<C: NistCurve>(bytes: &[u8]) -> (Scalar<C>, Mask) {
    let kept = &bytes[..bytes.len().min(Order::<C>::BITS.div_ceil(8))];
    let int: IntFor<Order<C>> = Int::from_be_bytes(kept);
    Scalar::from_int(&int.shr((8 * kept.len()).saturating_sub(Order::<C>::BITS)))
}
