//! The same inversion with f, g, d and e in four lanes.
//!
//! The divsteps are one long chain that leaves the vector unit idle. So that unit applies each
//! batch's matrix while the integer units run the next batch, which needs only the low bits of f and g.

use super::{BATCH, LIMB_MASK, MAX_LIMBS, MatrixRow, ROUNDS, Signed, batch, steps_needed};
use crate::arch::Kernel;
use crate::arch::vector32::{LANES, Stored, Vector32, Wide};
use crate::bigint::{Int, Modulus, SignedDigits, signed_digits};
use crate::field::Residue;
use core::marker::PhantomData;

/// Bits in a limb here: half of those in a limb of a [`Signed`].
const BITS: u32 = BATCH as u32 / 2;

/// Makes a column positive. It is a sum of six products below 2⁶⁰, and a carry.
const SIGN_BIAS: u64 = 1 << 63;

/// The inverse, or zero for zero.
#[inline(always)]
pub fn invert<M: Modulus, K: Kernel, V: Vector32>(x: &Residue<M>) -> Residue<M> {
    let (zero, radix) = const {
        (
            Signed::<M>::new(&Int::ZERO),
            Signed::new(&Residue::<M>::RADIX.0),
        )
    };
    let mut values = Values::<M>::new(&[Signed::MODULUS, Signed::new(&x.0), zero, radix]);
    V::outlined(
        #[inline(always)]
        || {
            let (mut zeta, mut f, mut g) = (-1, values.low(0, 0), values.low(1, 0));
            let mut update = Update::<M, V>::none();
            for index in 0..const { steps_needed(M::BITS).div_ceil(BATCH) } {
                let matrix = batch::<K>(
                    &mut zeta,
                    f,
                    g,
                    #[inline(always)]
                    |round| {
                        if index > 0 {
                            update.run_part(&mut values, round);
                        }
                    },
                );
                (f, g) = (values.next_low(matrix[0]), values.next_low(matrix[1]));
                update = Update::new(matrix, &values);
            }
            unrolled_in_lanes!(part in ROUNDS, { update.run_part(&mut values, part) });
        },
    );
    values.get(2).to_inverse(values.sign(0))
}

/// f, g, d and e, in the low limbs of the lanes. The top limb has the sign.
struct Values<M>([Stored; 2 * MAX_LIMBS], PhantomData<M>);

impl<M: Modulus> Values<M> {
    const LEN: usize = (M::BITS + 2).div_ceil(BITS as usize);

    /// Requires values that are not negative.
    #[inline(always)]
    fn new(values: &[Signed<M>; LANES]) -> Self {
        let mut limbs = [Stored::default(); 2 * MAX_LIMBS];
        for (i, limb) in limbs.iter_mut().enumerate().take(Self::LEN) {
            for (lane, value) in limb.0.iter_mut().zip(values) {
                lane[0] = halves(value.0[i / 2])[i % 2];
            }
        }
        Self(limbs, PhantomData)
    }

    /// Limb i of a value as a [`Signed`].
    #[inline(always)]
    fn low(&self, lane: usize, i: usize) -> i64 {
        let [low, high] = [self.0[2 * i].0[lane][0], self.0[2 * i + 1].0[lane][0]];
        i64::from(low).wrapping_add(i64::from(high) << BITS)
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> Signed<M> {
        let mut value = Signed([0; MAX_LIMBS], PhantomData);
        for (i, limb) in value.0[..Signed::<M>::LEN].iter_mut().enumerate() {
            *limb = self.low(lane, i);
        }
        value
    }

    #[inline(always)]
    fn sign(&self, lane: usize) -> i64 {
        super::sign_of(self.0[Self::LEN - 1].0[lane][0].into())
    }

    /// The low limb of (u·f + v·g)/2⁶⁰.
    #[inline(always)]
    fn next_low(&self, [u, v]: MatrixRow) -> i64 {
        let product = |x: i64, y: i64| i128::from(x).wrapping_mul(y.into());
        let first = product(u.0, self.low(0, 0)).wrapping_add(product(v.0, self.low(1, 0)));
        let second =
            (u.0.wrapping_mul(self.low(0, 1))).wrapping_add(v.0.wrapping_mul(self.low(1, 1)));
        ((first >> BATCH) as i64).wrapping_add(second) & LIMB_MASK
    }
}

/// The low 30 bits, and the rest with the sign. Requires a magnitude of 2⁶¹ at most.
#[inline(always)]
fn halves(value: i64) -> [i32; 2] {
    [(value & ((1 << BITS) - 1)) as i32, (value >> BITS) as i32]
}

/// A matrix being applied: each lane becomes (own·value + other·neighbour + multiple·m)/2⁶⁰.
struct Update<M, V: Vector32> {
    /// The low halves of those three factors, and their high halves.
    factors: [[V; 3]; 2],
    /// What the last column passes to the next: its carry, and the products of the high halves.
    pending: V::Wide,
    modulus: PhantomData<M>,
}

impl<M: Modulus, V: Vector32> Update<M, V> {
    const DIGITS: &'static SignedDigits = &signed_digits(&M::VALUE, BITS as usize);

    #[inline(always)]
    fn none() -> Self {
        Self {
            factors: [[V::splat([0; 2]); 3]; 2],
            pending: Wide::splat(0),
            modulus: PhantomData,
        }
    }

    #[inline(always)]
    fn new([top, bottom]: [MatrixRow; 2], values: &Values<M>) -> Self {
        let (lows, signs) = (
            [values.low(2, 0), values.low(3, 0)],
            [values.sign(2), values.sign(3)],
        );
        let [for_d, for_e] = [
            halves(Signed::<M>::multiple(top, lows, signs)),
            halves(Signed::<M>::multiple(bottom, lows, signs)),
        ];
        let [u, v, q, r] = [
            halves(top[0].0),
            halves(top[1].0),
            halves(bottom[0].0),
            halves(bottom[1].0),
        ];
        let own = V::load(&Stored([u, r, u, r]));
        let other = V::load(&Stored([v, q, v, q]));
        let multiple = V::load(&Stored([[0; 2], [0; 2], for_d, for_e]));
        Self {
            factors: [
                [own, other, multiple],
                [own.swap(), other.swap(), multiple.swap()],
            ],
            pending: Wide::splat(SIGN_BIAS),
            modulus: PhantomData,
        }
    }

    /// Runs one of the [`ROUNDS`] parts, which must come in order.
    #[inline(always)]
    fn run_part(&mut self, values: &mut Values<M>, part: usize) {
        let length = Values::<M>::LEN;
        unrolled_in_lanes!(i in Values::<M>::LEN.div_ceil(ROUNDS), {
            let column = part * length.div_ceil(ROUNDS) + i;
            if column < length {
                self.run_column(values, column);
            }
        });
        if part + 1 == ROUNDS {
            values.0[length - 2] = V::pack([self.pending, Wide::splat(0)], [BITS, 0]).store();
            values.0[length - 1] =
                V::pack([self.pending.shr(BITS), Wide::splat(0)], [32, 0]).store();
        }
    }

    #[inline(always)]
    fn run_column(&mut self, values: &mut Values<M>, column: usize) {
        let (own, digit) = (V::load(&values.0[column]), Self::DIGITS[column] as i32);
        let total = self.dot(0, own, digit) + self.pending;
        let bias = Wide::splat(SIGN_BIAS - (SIGN_BIAS >> BITS));
        self.pending = self.dot(1, own, digit) + bias + total.shr(BITS);
        // The two lowest columns come to zero.
        if let Some(limb) = column.checked_sub(2) {
            values.0[limb] = V::pack([total, Wide::splat(0)], [BITS, 0]).store();
        }
    }

    #[inline(always)]
    fn dot(&self, half: usize, limbs: V, digit: i32) -> V::Wide {
        let [own, other, multiple] = self.factors[half];
        let sum = own.mul_low(limbs) + other.mul_low(limbs.neighbours());
        match digit {
            0 => sum,
            _ => sum + multiple.mul_low(V::splat([digit; 2])),
        }
    }
}
