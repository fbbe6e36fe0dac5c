//! The type behind scalars and field elements, and its own methods.

use super::{CurveModulus, to_choice};
use crate::bigint::{Int, IntFor, Mask, Modulus};
use crate::field::{Plain, Residue};
use crate::ops::FieldOps;
use crate::ops::scrub::{Inversion, scrubbed};
use elliptic_curve::bigint::{self, Uint};
use elliptic_curve::{Curve, FieldBytes};
use subtle::{Choice, CtOption};

/// An integer modulo one of a curve's two primes: a [`Scalar`](super::Scalar) or a
/// [`FieldElement`](super::FieldElement).
///
/// Arithmetic and comparisons take constant time, and `Debug` shows no value. The `const fn`s are
/// for constants: they run on portable code, and do not set ARM64's data-independent timing. At run
/// time use the operators, which are faster too.
#[derive(Clone, Copy)]
pub struct Element<M: Modulus>(pub(crate) Residue<M>);

/// An element's big-endian encoding.
pub(super) type Bytes<M> = FieldBytes<<M as CurveModulus>::Curve>;

impl<M: CurveModulus> Element<M> {
    /// The additive identity.
    pub const ZERO: Self = Self(Residue::ZERO);
    /// The multiplicative identity.
    pub const ONE: Self = Self(Residue::ONE);

    /// Converts a small integer.
    #[must_use]
    pub const fn from_u64(value: u64) -> Self {
        Self(Residue::from_u64(value))
    }

    /// Parses a big-endian hexadecimal constant.
    ///
    /// # Panics
    ///
    /// If `hex` is malformed, or not below the modulus.
    #[must_use]
    pub const fn from_hex_vartime(hex: &str) -> Self {
        Self(Residue::from_hex_vartime(hex))
    }

    /// Decodes big-endian bytes. None unless they are below the modulus.
    #[must_use]
    pub fn from_bytes(bytes: &Bytes<M>) -> CtOption<Self> {
        let (element, in_range) = Self::from_int(&Int::from_be_bytes(bytes));
        CtOption::new(element, to_choice(in_range))
    }

    /// As [`from_bytes`](Self::from_bytes). None for a slice of any other length, too.
    #[must_use]
    pub fn from_slice(bytes: &[u8]) -> Option<Self> {
        Self::from_bytes(bytes.try_into().ok()?).into()
    }

    /// Encodes as big-endian bytes, at full width.
    #[must_use]
    pub fn to_bytes(&self) -> Bytes<M> {
        let mut bytes = Bytes::<M>::default();
        self.to_plain().as_int().write_be_bytes(&mut bytes);
        bytes
    }

    /// Whether this is zero.
    #[must_use]
    pub fn is_zero(&self) -> Choice {
        to_choice(self.0.equals(&Residue::ZERO))
    }

    /// Whether the integer below the modulus is odd.
    #[must_use]
    pub fn is_odd(&self) -> Choice {
        to_choice(self.to_plain().is_odd())
    }

    /// Whether the integer below the modulus is even.
    #[must_use]
    pub fn is_even(&self) -> Choice {
        !self.is_odd()
    }

    /// `self + other`.
    #[must_use]
    pub const fn add(&self, other: &Self) -> Self {
        Self(self.0.add(&other.0))
    }

    /// `self - other`.
    #[must_use]
    pub const fn sub(&self, other: &Self) -> Self {
        Self(self.0.sub(&other.0))
    }

    /// `-self`.
    #[must_use]
    pub const fn neg(&self) -> Self {
        Self(self.0.neg())
    }

    /// `self + self`.
    #[must_use]
    pub fn double(&self) -> Self {
        self + self
    }

    /// `self * other`.
    #[must_use]
    pub const fn multiply(&self, other: &Self) -> Self {
        Self(self.0.mul(&other.0))
    }

    /// `self * self`.
    #[must_use]
    pub fn square(&self) -> Self {
        Self(M::Curve::square(&self.0))
    }

    /// Squares `count` times. The time depends on `count` alone.
    #[must_use]
    pub const fn sqn_vartime(&self, count: usize) -> Self {
        let mut power = *self;
        for_range!(_squaring in 0, count, { power = Self(power.0.square()) });
        power
    }

    /// Raises to a public power. The time depends on the exponent alone.
    #[must_use]
    #[allow(clippy::unnecessary_cast, reason = "a word is not always 64 bits")]
    pub const fn pow_vartime<const N: usize>(&self, exponent: &Uint<N>) -> Self {
        let mut words = [0; N];
        for_range!(i in 0, N, {
            let start = i * UINT_WORD_BITS;
            words[start / 64] |= (exponent.as_words()[i] as u64) << (start % 64);
        });
        Self(self.0.pow_vartime(&words))
    }

    /// Shifts the integer below the modulus to the right. The time depends on `shift` alone.
    #[must_use]
    pub const fn shr_vartime(&self, shift: u32) -> Self {
        Self(Residue::from_int(
            &self.0.to_plain().as_int().shr(shift as usize),
        ))
    }

    /// The inverse. None for zero.
    #[must_use]
    pub fn invert(&self) -> CtOption<Self> {
        scrubbed::<M::Curve, Inversion, _>(|| {
            CtOption::new(Self(M::Curve::invert(&self.0)), !self.is_zero())
        })
    }

    /// The inverse as the power m − 2, by a fixed addition chain. None for zero.
    ///
    /// The result is that of [`invert`](Self::invert), and both take constant time. On 64-bit
    /// targets `invert` runs divsteps, and is faster. This needs only products and squares, which
    /// are the routines that `tools/prove` covers.
    ///
    /// ```
    /// use tautochrone::p384::Scalar;
    ///
    /// let k = Scalar::from(7u32);
    /// assert_eq!(k * k.invert_by_chain().unwrap(), Scalar::ONE);
    /// ```
    #[must_use]
    pub fn invert_by_chain(&self) -> CtOption<Self> {
        scrubbed::<M::Curve, Inversion, _>(|| {
            CtOption::new(Self(M::Curve::invert_by_chain(&self.0)), !self.is_zero())
        })
    }

    /// The same as [`invert`](Self::invert), and so in constant time despite its name.
    #[must_use]
    pub fn invert_vartime(&self) -> CtOption<Self> {
        self.invert()
    }

    /// The inverse, for constants.
    ///
    /// # Panics
    ///
    /// For zero.
    #[must_use]
    pub const fn const_invert(&self) -> Self {
        assert!(
            Int::ZERO.overflowing_sub(self.0.as_raw()).1 == 1,
            "zero has no inverse"
        );
        Self(self.0.const_invert())
    }

    /// A square root. None if there is none.
    #[must_use]
    pub fn sqrt(&self) -> CtOption<Self> {
        let (root, exists) = M::Curve::sqrt(&self.0);
        CtOption::new(Self(root), to_choice(exists))
    }

    /// Reduces an integer, and says whether it was below the modulus already.
    pub(crate) fn from_int(int: &IntFor<M>) -> (Self, Mask) {
        (Self(M::Curve::reduce(int)), int.is_below(&M::VALUE))
    }

    pub(crate) fn to_plain(self) -> Plain<M> {
        M::Curve::to_plain(&self.0)
    }
}

impl<M: CurveModulus<Curve: Curve<Uint = Uint<N>>>, const N: usize> Element<M> {
    /// Converts an integer. None unless it is below the modulus.
    #[must_use]
    pub fn from_uint(uint: &Uint<N>) -> CtOption<Self> {
        let (element, in_range) = Self::from_int(&uint_to_int::<M, N>(uint));
        CtOption::new(element, to_choice(in_range & fits::<M, N>(uint)))
    }

    /// The integer below the modulus.
    #[must_use]
    pub const fn to_canonical(self) -> Uint<N> {
        int_to_uint::<M, N>(self.0.to_plain().as_int())
    }
}

// `Uint`'s words need not be ours: it takes 64-bit words on some 32-bit targets, and can then be
// wider than our integers.
const UINT_WORD_BITS: usize = bigint::Word::BITS as usize;

/// Drops any bits past the modulus's words.
#[allow(clippy::unnecessary_cast, reason = "a word is not always 64 bits")]
pub(super) fn uint_to_int<M: Modulus, const N: usize>(uint: &Uint<N>) -> IntFor<M> {
    let mut int = Int::ZERO;
    for (i, &word) in uint.as_words().iter().enumerate() {
        int.set_bits(i * UINT_WORD_BITS, word as u64);
    }
    int
}

/// Whether [`uint_to_int`] drops nothing.
fn fits<M: Modulus, const N: usize>(uint: &Uint<N>) -> Mask {
    let kept = int_to_uint::<M, N>(&uint_to_int::<M, N>(uint));
    super::to_mask(subtle::ConstantTimeEq::ct_eq(&kept, uint))
}

pub(super) const fn int_to_uint<M: Modulus, const N: usize>(int: &IntFor<M>) -> Uint<N> {
    let mut words = [0; N];
    for_range!(i in 0, N, { words[i] = int.bits(i * UINT_WORD_BITS, UINT_WORD_BITS) as bigint::Word });
    Uint::from_words(words)
}
