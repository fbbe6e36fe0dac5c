//! A seeded stream of field elements, the same in every library.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use tautochrone::elliptic_curve::PrimeField;

pub struct Operands<F> {
    rng: StdRng,
    /// R⁻¹ for 64-bit words. A value times this has the value's limbs in Montgomery form.
    radix_inverse: F,
}

impl<F: PrimeField> Operands<F> {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: StdRng::seed_from_u64(seed),
            radix_inverse: F::TWO_INV.pow_vartime([F::NUM_BITS.next_multiple_of(64).into()]),
        }
    }

    /// A uniform element, or one whose limbs, plain or in Montgomery form, provoke carries.
    pub fn draw(&mut self) -> F {
        let value = match self.rng.random_range(0..8) {
            0..4 => return self.with_limbs(|rng| rng.random()),
            4 => F::from(self.rng.random_range(0..64)),
            _ => self.with_limbs(|rng| {
                [
                    0,
                    1,
                    u64::MAX,
                    u64::MAX,
                    u64::MAX - 1,
                    1 << 32,
                    rng.random(),
                ][rng.random_range(0..7)]
            }),
        };
        let value = if self.rng.random() { -value } else { value };
        if self.rng.random() {
            value * self.radix_inverse
        } else {
            value
        }
    }

    fn with_limbs(&mut self, limb: fn(&mut StdRng) -> u64) -> F {
        loop {
            let mut repr = F::Repr::default();
            let bytes = repr.as_mut();
            for chunk in bytes.rchunks_mut(8) {
                chunk.copy_from_slice(&limb(&mut self.rng).to_be_bytes()[8 - chunk.len()..]);
            }
            bytes[0] &= u8::MAX >> (F::NUM_BITS.next_multiple_of(8) - F::NUM_BITS);
            if let Some(element) = F::from_repr(repr).into() {
                return element;
            }
        }
    }
}
