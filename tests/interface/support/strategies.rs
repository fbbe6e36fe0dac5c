//! Inputs that mix uniform values with those at which carries and reductions go wrong.

use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::convert::bytes_value;

/// The widths of words, and of IFMA's limbs. `vectors/` has the cases for AVX2's signed limbs.
const RADIX_BITS: [u64; 3] = [32, 52, 64];

pub fn power_of_two(exponent: u64) -> BigUint {
    BigUint::from(1u32) << exponent
}

/// Integers below 2^`bits`, with extra weight near 0, powers of two and multiples of `moduli`.
pub fn integers(bits: u64, moduli: &[BigUint]) -> BoxedStrategy<BigUint> {
    let limit = power_of_two(bits);
    let mut landmarks = vec![BigUint::ZERO];
    for modulus in moduli {
        let last_multiple = &limit / modulus * modulus;
        landmarks.extend([
            modulus.clone(),
            modulus / 2u32,
            modulus * 2u32,
            last_multiple,
        ]);
    }
    let uniform = vec(any::<u8>(), bits.div_ceil(8) as usize).prop_map(bytes_value);
    let short = (uniform.clone(), 0..bits).prop_map(|(value, shift)| value >> shift);
    prop_oneof![
        3 => uniform,
        1 => short,
        1 => near(select(moduli.to_vec()), &limit),
        1 => near(Just(BigUint::ZERO), &limit),
        1 => near(select(landmarks), &limit),
        1 => near((0..bits).prop_map(power_of_two), &limit),
        3 => limb_patterns(bits),
    ]
    .prop_map(move |value| value % &limit)
    .boxed()
}

/// Integers below `modulus` that are edge cases as they stand or in Montgomery form.
pub fn residues(modulus: &BigUint, other_moduli: &[BigUint]) -> BoxedStrategy<BigUint> {
    let bits = modulus.bits();
    let montgomery_inverses = RADIX_BITS.map(|radix| {
        let r = power_of_two(bits.next_multiple_of(radix));
        r.modinv(modulus).unwrap()
    });
    let factors = prop_oneof![
        2 => Just(BigUint::from(1u32)),
        1 => select(montgomery_inverses.to_vec()),
    ];
    let modulus = modulus.clone();
    let moduli = [std::slice::from_ref(&modulus), other_moduli].concat();
    (integers(bits, &moduli), factors)
        .prop_map(move |(value, factor)| value * factor % &modulus)
        .boxed()
}

/// Values within 40 of a centre, most within 1, modulo `limit`.
fn near<S: Strategy<Value = BigUint>>(
    centres: S,
    limit: &BigUint,
) -> impl Strategy<Value = BigUint> + use<S> {
    let minus_forty = limit - 40u32;
    (centres, prop_oneof![39..=41u32, 0..=80u32])
        .prop_map(move |(centre, offset)| centre + &minus_forty + offset)
}

/// Values of at least `bits` bits whose limbs are mostly empty, full, or one step from either.
fn limb_patterns(bits: u64) -> impl Strategy<Value = BigUint> {
    select(&RADIX_BITS).prop_flat_map(move |radix| {
        let full = u64::MAX >> (64 - radix);
        let edges = [0, 0, full, full, full, 1, full - 1, full / 2, full / 2 + 1];
        let limb = (0..edges.len() + 2, 0..=full)
            .prop_map(move |(kind, random)| edges.get(kind).copied().unwrap_or(random));
        vec(limb, bits.div_ceil(radix) as usize).prop_map(move |limbs| {
            let append = |high, limb| (high << radix) + limb;
            limbs.into_iter().fold(BigUint::ZERO, append)
        })
    })
}

/// Byte strings that span the block boundaries of SHA-256 and SHA-512.
pub fn messages() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 0..300)
}

/// One small change to an encoding.
#[derive(Clone, Copy, Debug)]
pub enum Damage {
    FlipBit(Index),
    Truncate(Index),
    Insert(Index, u8),
}

impl Damage {
    /// Requires a non-empty `encoding`. Ensures that the result differs from it.
    pub fn apply(self, encoding: &[u8]) -> Vec<u8> {
        let mut bytes = encoding.to_vec();
        match self {
            Self::FlipBit(place) => {
                let bit = place.index(8 * encoding.len());
                bytes[bit / 8] ^= 1 << (bit % 8);
            }
            Self::Truncate(place) => bytes.truncate(place.index(encoding.len())),
            Self::Insert(place, byte) => bytes.insert(place.index(encoding.len() + 1), byte),
        }
        bytes
    }
}

pub fn damage() -> impl Strategy<Value = Damage> {
    prop_oneof![
        4 => any::<Index>().prop_map(Damage::FlipBit),
        1 => any::<Index>().prop_map(Damage::Truncate),
        1 => any::<(Index, u8)>().prop_map(|(place, byte)| Damage::Insert(place, byte)),
    ]
}
