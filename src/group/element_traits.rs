//! The traits that scalars and field elements share.

use super::element::{Bytes, int_to_uint};
use super::{CurveModulus, Element, to_choice, to_mask};
use crate::bigint::{Int, Word};
use crate::field::Residue;
use crate::ops::FieldOps;
use crate::ops::scrub::{Inversion, scrubbed};
use core::cmp::Ordering;
use core::fmt;
use core::ops::{Add, AddAssign, Mul, MulAssign, Shr, ShrAssign, Sub, SubAssign};
use elliptic_curve::array::{Array, ArraySize};
use elliptic_curve::bigint::{Encoding, Uint};
use elliptic_curve::ff::{self, Field, FromUniformBytes, PrimeField};
use elliptic_curve::ops::{BatchInvert, Invert, Reduce, Retrieve};
use elliptic_curve::{Curve, Error, Generate, ctutils};
use rand_core::{TryCryptoRng, TryRng};
use subtle::{
    Choice, ConditionallySelectable, ConstantTimeEq, ConstantTimeGreater, ConstantTimeLess,
    CtOption,
};
use zeroize::Zeroizing;

operator!([M: CurveModulus] Element<M>, Element<M> => Element<M>, Add add, AddAssign add_assign,
    |a, b| Element(M::Curve::add(&a.0, &b.0)));
operator!([M: CurveModulus] Element<M>, Element<M> => Element<M>, Sub sub, SubAssign sub_assign,
    |a, b| Element(M::Curve::sub(&a.0, &b.0)));
operator!([M: CurveModulus] Element<M>, Element<M> => Element<M>, Mul mul, MulAssign mul_assign,
    |a, b| Element(M::Curve::mul(&a.0, &b.0)));
fold!([M: CurveModulus] Element<M>, Sum sum, Self::ZERO, +);
fold!([M: CurveModulus] Element<M>, Product product, Self::ONE, *);
value_traits!([M: CurveModulus] Element<M>, default Self::ZERO, neg |a| Element::ZERO - a);

impl<M: CurveModulus> Field for Element<M> {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    /// Rejection sampling, whose time reveals only the candidates that it discards.
    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        // A generator with state may be seeded, and must give the values that it gives under
        // RustCrypto, which draws whole bytes and so rejects 127 of 128 candidates on P-521. One
        // without state is the system's, where each draw is a system call: drop the excess bits.
        let excess_bits = if size_of_val(rng) == 0 {
            M::BITS.wrapping_neg() % 8
        } else {
            0
        };
        let mut bytes = Zeroizing::new(Bytes::<M>::default());
        loop {
            rng.try_fill_bytes(&mut bytes)?;
            bytes[0] &= u8::MAX >> excess_bits;
            let int = Int::from_be_bytes(&bytes);
            // The mask hides the borrow, or the compiler would branch on each word's part of it.
            if int.is_below(&M::VALUE).to_bool_vartime() {
                return Ok(Self::from_int(&int).0);
            }
        }
    }

    fn square(&self) -> Self {
        self.square()
    }

    fn double(&self) -> Self {
        self.double()
    }

    fn invert(&self) -> CtOption<Self> {
        self.invert()
    }

    fn sqrt(&self) -> CtOption<Self> {
        self.sqrt()
    }

    fn sqrt_ratio(numerator: &Self, divisor: &Self) -> (Choice, Self) {
        ff::helpers::sqrt_ratio_generic(numerator, divisor)
    }
}

impl<M: CurveModulus> PrimeField for Element<M> {
    type Repr = Bytes<M>;

    const MODULUS: &'static str = M::SPEC.hex;
    const NUM_BITS: u32 = M::BITS as u32;
    const CAPACITY: u32 = Self::NUM_BITS - 1;
    const TWO_INV: Self = Self(Residue::HALF);
    const MULTIPLICATIVE_GENERATOR: Self = Self::from_u64(M::SPEC.generator);
    const S: u32 = M::TWO_ADICITY as u32;
    const ROOT_OF_UNITY: Self = Self(Residue::ROOT_OF_UNITY);
    const ROOT_OF_UNITY_INV: Self = Self(Residue::ROOT_OF_UNITY.pow_vartime(&[(1 << Self::S) - 1]));
    const DELTA: Self = Self::MULTIPLICATIVE_GENERATOR.sqn_vartime(M::TWO_ADICITY);

    fn from_repr(bytes: Bytes<M>) -> CtOption<Self> {
        Self::from_bytes(&bytes)
    }

    fn from_u128(value: u128) -> Self {
        value.into()
    }

    fn to_repr(&self) -> Bytes<M> {
        self.to_bytes()
    }

    fn is_odd(&self) -> Choice {
        self.is_odd()
    }
}

impl<M: CurveModulus> Generate for Element<M> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::try_random(rng)
    }
}

impl<M: CurveModulus> Invert for Element<M> {
    type Output = CtOption<Self>;

    fn invert(&self) -> CtOption<Self> {
        self.invert()
    }
}

impl<M: CurveModulus> BatchInvert for Element<M> {
    fn batch_invert_in_place(elements: &mut [Self], scratch: &mut [Self]) -> Self {
        scratch.copy_from_slice(elements);
        scrubbed::<M::Curve, Inversion, _>(|| Self(M::Curve::invert_each(scratch, elements)))
    }
}

impl<M: CurveModulus> Element<M> {
    /// Reduces a big-endian integer of any length, as digits in the Montgomery radix.
    fn reduce_be_bytes(bytes: &[u8]) -> Self {
        // Lowest digit first, as Horner's rule would need a division to find the highest.
        let chunks = bytes.rchunks(M::LEN * size_of::<Word>());
        let mut digits = chunks.map(|chunk| Self::from_int(&Int::from_be_bytes(chunk)).0);
        let (mut sum, mut weight) = (digits.next().unwrap_or(Self::ZERO), Self::ONE);
        for digit in digits {
            weight *= Self(Residue::RADIX);
            sum += digit * weight;
        }
        sum
    }

    /// Converts an integer that is known to fit the modulus's words.
    pub(super) fn from_narrow_uint<const N: usize>(uint: &Uint<N>) -> Self {
        Self::from_int(&super::element::uint_to_int::<M, N>(uint)).0
    }
}

/// Reduces a big-endian integer of any length.
impl<M: CurveModulus, Length: ArraySize> Reduce<Array<u8, Length>> for Element<M> {
    fn reduce(bytes: &Array<u8, Length>) -> Self {
        Self::reduce_be_bytes(bytes)
    }
}

impl<M: CurveModulus<Curve: Curve<Uint = Uint<N>>>, const N: usize> Reduce<Uint<N>> for Element<M> {
    fn reduce(uint: &Uint<N>) -> Self {
        if size_of::<Uint<N>>() <= size_of::<M::Words>() {
            Self::from_narrow_uint(uint)
        } else {
            Self::reduce_be_bytes(Encoding::to_be_bytes(uint).as_ref())
        }
    }
}

/// Reduces a big-endian integer. Too few bytes to hide the bias, 16 more than the modulus has, do
/// not compile.
impl<M: CurveModulus, const LENGTH: usize> FromUniformBytes<LENGTH> for Element<M> {
    fn from_uniform_bytes(bytes: &[u8; LENGTH]) -> Self {
        const {
            assert!(
                8 * LENGTH >= M::BITS + 128,
                "too few bytes for a uniform result"
            )
        };
        Self::reduce_be_bytes(bytes)
    }
}

impl<M: CurveModulus<Curve: Curve<Uint = Uint<N>>>, const N: usize> Retrieve for Element<M> {
    type Output = Uint<N>;

    fn retrieve(&self) -> Uint<N> {
        int_to_uint::<M, N>(self.to_plain().as_int())
    }
}

conversion!([M: CurveModulus<Curve: Curve<Uint = Uint<N>>>, const N: usize] Element<M> => Uint<N>,
    |element| element.retrieve());
fallible_conversion!([M: CurveModulus<Curve: Curve<Uint = Uint<N>>>, const N: usize] Uint<N> => Element<M>,
    |uint| Self::from_uint(uint).into_option().ok_or(Error));
conversion!([M: CurveModulus] Element<M> => Bytes<M>, |element| element.to_bytes());

macro_rules! from_unsigned {
    ($($type:ty),*) => {$(
        impl<M: CurveModulus> From<$type> for Element<M> {
            fn from(value: $type) -> Self {
                Self::reduce_be_bytes(&value.to_be_bytes())
            }
        }
    )*};
}
from_unsigned!(u32, u64, u128);

impl<M: CurveModulus> AsRef<Self> for Element<M> {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// The time depends on `shift` alone.
impl<M: CurveModulus> Shr<usize> for &Element<M> {
    type Output = Element<M>;

    fn shr(self, shift: usize) -> Element<M> {
        Element::from_int(&self.to_plain().as_int().shr(shift)).0
    }
}

impl<M: CurveModulus> Shr<usize> for Element<M> {
    type Output = Self;

    fn shr(self, shift: usize) -> Self {
        Shr::shr(&self, shift)
    }
}

impl<M: CurveModulus> ShrAssign<usize> for Element<M> {
    fn shr_assign(&mut self, shift: usize) {
        *self = *self >> shift;
    }
}

impl<M: CurveModulus> ConditionallySelectable for Element<M> {
    #[inline]
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(Residue::select(to_mask(choice), &b.0, &a.0))
    }
}

impl<M: CurveModulus> ConstantTimeEq for Element<M> {
    #[inline]
    fn ct_eq(&self, other: &Self) -> Choice {
        to_choice(self.0.equals(&other.0))
    }
}

impl<M: CurveModulus> ConstantTimeGreater for Element<M> {
    fn ct_gt(&self, other: &Self) -> Choice {
        to_choice(other.to_plain().is_below(&self.to_plain()))
    }
}

impl<M: CurveModulus> ConstantTimeLess for Element<M> {}

impl<M: CurveModulus> ctutils::CtGt for Element<M> {
    fn ct_gt(&self, other: &Self) -> ctutils::Choice {
        ConstantTimeGreater::ct_gt(self, other).into()
    }
}

impl<M: CurveModulus> ctutils::CtLt for Element<M> {
    fn ct_lt(&self, other: &Self) -> ctutils::Choice {
        ConstantTimeGreater::ct_gt(other, self).into()
    }
}

/// Orders the integers below the modulus, revealing nothing but the result.
impl<M: CurveModulus> Ord for Element<M> {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) = (self.to_plain(), other.to_plain());
        let mut ordering = Ordering::Equal;
        ordering.conditional_assign(&Ordering::Less, to_choice(a.is_below(&b)));
        ordering.conditional_assign(&Ordering::Greater, to_choice(b.is_below(&a)));
        ordering
    }
}

impl<M: CurveModulus> PartialOrd for Element<M> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<M: CurveModulus> fmt::Debug for Element<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple(M::ELEMENT_NAME).finish_non_exhaustive()
    }
}
