//! Very different secrets, all marked as secret for memcheck.

use crabgrind::memcheck::{MemState, mark_memory};
use std::convert::Infallible;
use std::hint::black_box;
use tautochrone::elliptic_curve::rand_core::{TryCryptoRng, TryRng, utils};
use tautochrone::elliptic_curve::{
    FieldBytes, Group, NonZeroScalar, PrimeField, SecretKey, ops::Reduce,
};
use tautochrone::{NistCurve, ProjectivePoint, Scalar};

#[derive(Clone, Copy)]
enum Shape {
    Random,
    Zero,
    One,
    MinusOne,
    /// (n + 1)/2, where the sign of the digits flips.
    Half,
    TopBit,
    /// 0101…
    Stripes,
}

/// In each case, an operation draws the two shapes alternately. The pairs make sums of equal points,
/// of opposite points and with the identity.
const CASES: [[Shape; 2]; 7] = {
    use Shape::*;
    [
        [Random, Random],
        [One, One],
        [Zero, Random],
        [MinusOne, One],
        [TopBit, Zero],
        [Half, Stripes],
        [Zero, Zero],
    ]
};

/// The source of one run's inputs.
pub struct Secrets {
    shapes: [Shape; 2],
    rng: fastrand::Rng,
}

impl Secrets {
    /// One source for each case. The first gives random secrets.
    pub fn cases() -> impl Iterator<Item = Self> {
        (0..)
            .zip(CASES)
            .map(|(seed, shapes)| Self::new(shapes, seed))
    }

    pub fn random(seed: u64) -> Self {
        Self::new([Shape::Random; 2], seed)
    }

    pub fn ones() -> Self {
        Self::new([Shape::One; 2], 0)
    }

    fn new(shapes: [Shape; 2], seed: u64) -> Self {
        let rng = fastrand::Rng::with_seed(seed);
        Self { shapes, rng }
    }

    /// The next value, not yet marked as secret.
    fn draw<C: NistCurve>(&mut self) -> Scalar<C> {
        let mut bytes = FieldBytes::<C>::default();
        self.shapes.reverse();
        match self.shapes[1] {
            Shape::Zero => return Scalar::<C>::ZERO,
            Shape::One => return Scalar::<C>::ONE,
            Shape::MinusOne => return -Scalar::<C>::ONE,
            Shape::Half => return Scalar::<C>::TWO_INV,
            // Byte by byte, so that every target draws the same.
            Shape::Random => bytes.fill_with(|| self.rng.u8(..)),
            Shape::TopBit => bytes[0] = 1 << (Scalar::<C>::CAPACITY % 8),
            Shape::Stripes => bytes.fill(0x55),
        }
        Reduce::reduce(&bytes)
    }

    /// As [`draw`](Self::draw), with two in place of zero.
    pub fn unmarked_nonzero<C: NistCurve>(&mut self) -> NonZeroScalar<C> {
        let two = NonZeroScalar::new(Scalar::<C>::ONE.double()).unwrap();
        NonZeroScalar::new(self.draw::<C>()).unwrap_or(two)
    }

    pub fn scalar<C: NistCurve>(&mut self) -> Scalar<C> {
        secret(self.draw::<C>())
    }

    pub fn nonzero<C: NistCurve>(&mut self) -> NonZeroScalar<C> {
        secret(self.unmarked_nonzero())
    }

    pub fn key<C: NistCurve>(&mut self) -> SecretKey<C> {
        secret(self.unmarked_nonzero::<C>().into())
    }

    /// The bytes of a valid secret key.
    pub fn key_bytes<C: NistCurve>(&mut self) -> FieldBytes<C> {
        secret(self.unmarked_nonzero::<C>().to_bytes())
    }

    pub fn point<C: NistCurve>(&mut self) -> ProjectivePoint<C> {
        secret(Group::mul_by_generator(&self.draw::<C>()))
    }

    /// A generator whose first candidate is accepted. A rejected one is public, and would make
    /// traces differ.
    pub fn rng<C: NistCurve>(&mut self) -> Replay {
        // crypto-bigint reads a little-endian candidate and the library a big-endian one, so the
        // bytes at both ends are kept low.
        let mut bytes = self.unmarked_nonzero::<C>().to_bytes();
        let last = bytes.len() - 1;
        let limit = (-Scalar::<C>::ONE).to_bytes()[0] - 1;
        for end in [0, last] {
            bytes[end] = bytes[end].min(limit);
        }
        bytes[last / 2] |= 1;
        mark(&mut bytes[..]);
        Replay(bytes.to_vec())
    }
}

/// Marks every byte of `value` as undefined, which memcheck then follows as a taint.
pub fn mark<T: ?Sized>(value: &mut T) {
    let size = size_of_val(value);
    // Fails only outside memcheck, where there is nothing to do.
    let _ = mark_memory(black_box(&raw mut *value).cast(), size, MemState::Undefined);
}

pub fn secret<T>(mut value: T) -> T {
    mark(&mut value);
    value
}

/// Answers every request with the same secret bytes.
pub struct Replay(Vec<u8>);

impl TryRng for Replay {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        for (byte, source) in out.iter_mut().zip(self.0.iter().cycle()) {
            *byte = *source;
        }
        Ok(())
    }
}

impl TryCryptoRng for Replay {}
