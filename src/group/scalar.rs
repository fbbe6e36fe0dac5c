//! The traits that scalars have beyond field elements.

use super::{NistCurve, Scalar, to_choice};
use crate::bigint::{Int, Modulus, Word, modular};
use crate::point::Order;
use elliptic_curve::array::{Array, ArraySize};
use elliptic_curve::bigint::{Encoding, Uint};
use elliptic_curve::ops::{Reduce, ReduceNonZero};
use elliptic_curve::scalar::{FromUintUnchecked, IsHigh};
use elliptic_curve::{Error, NonZeroScalar, ScalarValue, SecretKey};

impl<C: NistCurve> Scalar<C> {
    /// 1 + (a big-endian integer mod n − 1), by long division in binary.
    fn reduce_nonzero_be_bytes(bytes: &[u8]) -> Self {
        let divisor = const { Order::<C>::VALUE.overflowing_sub(&Int::from_u64(1)).0 };
        // The bytes that n fills make less than twice the divisor.
        let (head, tail) = bytes.split_at(bytes.len().min(Order::<C>::BITS / 8));
        let mut remainder = modular::reduce_once(&Int::from_be_bytes(head), 0, &divisor);
        for byte in tail {
            for bit in (0..8).rev() {
                let (mut doubled, carry) = remainder.overflowing_add(&remainder);
                doubled[0] |= Word::from(byte >> bit & 1);
                remainder = modular::reduce_once(&doubled, carry, &divisor);
            }
        }
        Self::from_int(&remainder).0 + Self::ONE
    }
}

impl<C: NistCurve> IsHigh for Scalar<C> {
    fn is_high(&self) -> subtle::Choice {
        to_choice(self.to_plain().is_high())
    }
}

impl<C: NistCurve<Uint = Uint<N>>, const N: usize> FromUintUnchecked for Scalar<C> {
    type Uint = Uint<N>;

    fn from_uint_unchecked(uint: Uint<N>) -> Self {
        Self::reduce(&uint)
    }
}

impl<C: NistCurve, Length: ArraySize> ReduceNonZero<Array<u8, Length>> for Scalar<C> {
    fn reduce_nonzero(bytes: &Array<u8, Length>) -> Self {
        Self::reduce_nonzero_be_bytes(bytes)
    }
}

impl<C: NistCurve<Uint = Uint<N>>, const N: usize> ReduceNonZero<Uint<N>> for Scalar<C> {
    fn reduce_nonzero(uint: &Uint<N>) -> Self {
        Self::reduce_nonzero_be_bytes(Encoding::to_be_bytes(uint).as_ref())
    }
}

conversion!([C: NistCurve] NonZeroScalar<C> => Scalar<C>, |scalar| **scalar);
conversion!([C: NistCurve] ScalarValue<C> => Scalar<C>, |value| Self::reduce(&value.to_bytes()));
conversion!([C: NistCurve] Scalar<C> => ScalarValue<C>,
    |scalar| Self::from_uint_unchecked(elliptic_curve::field::bytes_to_uint::<C>(&scalar.to_bytes())));

impl<C: NistCurve> From<&SecretKey<C>> for Scalar<C> {
    fn from(key: &SecretKey<C>) -> Self {
        *key.to_nonzero_scalar()
    }
}

impl<C: NistCurve> TryFrom<Scalar<C>> for NonZeroScalar<C> {
    type Error = Error;

    fn try_from(scalar: Scalar<C>) -> Result<Self, Error> {
        Self::new(scalar).into_option().ok_or(Error)
    }
}
