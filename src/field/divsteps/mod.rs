//! Inversion by divsteps: Bernstein and Yang, "Fast constant-time gcd computation and modular
//! inversion" (2019), with δ starting at ½.
//!
//! From (f, g) = (m, x), divsteps reach g = 0 and f = ±1. They depend only on the low bits, so they
//! run in batches on single words, and each batch's matrix is then applied to the whole numbers.
//! The same matrix acts mod m on (d, e), keeping d·x ≡ f·R² and e·x ≡ g·R². So ±d is the inverse
//! in Montgomery form.

pub mod lanes;

use super::Residue;
use crate::arch::{Divsteps, Job, Kernel, Vector32};
use crate::bigint::{Int, IntFor, Mask, Modulus};
use core::marker::PhantomData;
use core::num::Wrapping;

/// Divsteps in a batch, and bits in a limb: applying a batch drops exactly one limb.
const BATCH: usize = ROUNDS * Divsteps::COUNT;
const ROUNDS: usize = 3;
const LIMB_MASK: i64 = (1 << BATCH) - 1;
const MAX_LIMBS: usize = 9;

/// Divsteps that suffice for any 0 ≤ g ≤ f ≤ 2^bits, by the bound that Harrison proved in HOL Light
/// (`Divstep/divstep_bounds.ml`).
const fn steps_needed(bits: usize) -> usize {
    (9437 * bits + 1).div_ceil(4096)
}

/// The inverse, or zero for zero.
#[inline(always)]
pub fn invert<M: Modulus, K: Kernel>(x: &Residue<M>) -> Residue<M> {
    struct Invert<'a, M: Modulus>(&'a Residue<M>);

    impl<M: Modulus> Job for Invert<'_, M> {
        type Output = Residue<M>;
        const USES_LANES: bool = true;

        #[inline(always)]
        fn run<K: Kernel>(self) -> Residue<M> {
            in_words::<M, K>(self.0)
        }

        #[inline(always)]
        fn run_on_four_lanes<K: Kernel, V: Vector32>(self) -> Residue<M> {
            lanes::invert::<M, K, V>(self.0)
        }
    }
    K::with_four_lanes(Invert(x))
}

#[inline(always)]
pub fn in_words<M: Modulus, K: Kernel>(x: &Residue<M>) -> Residue<M> {
    let (mut f, mut g) = (Signed::<M>::MODULUS, Signed::new(&x.0));
    let (mut d, mut e) = const {
        (
            Signed::<M>::new(&Int::ZERO),
            Signed::new(&Residue::<M>::RADIX.0),
        )
    };
    let mut zeta = -1;
    for _ in 0..const { steps_needed(M::BITS).div_ceil(BATCH) } {
        let [top, bottom] = batch::<K>(&mut zeta, f.0[0], g.0[0], |_| {});
        (f, g) = (
            Signed::combine(top, &f, &g, 0),
            Signed::combine(bottom, &f, &g, 0),
        );
        (d, e) = (
            Signed::combine_mod(top, &d, &e),
            Signed::combine_mod(bottom, &d, &e),
        );
    }
    d.to_inverse(f.sign())
}

/// A row (u, v) of a transition matrix, scaled by 2 for each step, so |u| + |v| ≤ 2^steps.
type MatrixRow = [Wrapping<i64>; 2];

/// Runs a batch on the low bits of f and g, and returns its matrix. Calls `meanwhile(i)` as round
/// i ends, for work that can overlap with it.
#[inline(always)]
#[allow(unused_assignments, reason = "the last round needs no f and g")]
fn batch<K: Kernel>(
    zeta: &mut i64,
    f: i64,
    g: i64,
    mut meanwhile: impl FnMut(usize),
) -> [MatrixRow; 2] {
    let dot = |[u, v]: MatrixRow, x, y| u * x + v * y;
    let (mut f, mut g) = (Wrapping(f), Wrapping(g));
    let mut total = [[Wrapping(1), Wrapping(0)], [Wrapping(0), Wrapping(1)]];
    unrolled!(i in ROUNDS, {
        let [top, bottom] = round::<K>(zeta, f.0, g.0);
        meanwhile(i);
        (f, g) = (
            dot(top, f, g) >> Divsteps::COUNT,
            dot(bottom, f, g) >> Divsteps::COUNT,
        );
        let [[a, b], [c, d]] = total;
        total = [
            [dot(top, a, c), dot(top, b, d)],
            [dot(bottom, a, c), dot(bottom, b, d)],
        ];
    });
    total
}

/// Runs 20 divsteps on the low bits of f and g, and returns their matrix.
///
/// Each word holds its number's low 20 bits, and above them its row of the matrix in two fields of
/// 21 bits, so one addition and one shift update all three. A row starts as 2²⁰ times a unit vector
/// and is only ever averaged with ± the other, so its entries stay in (−2²⁰, 2²⁰]. Negated, they
/// fit the fields.
#[inline(always)]
fn round<K: Kernel>(zeta: &mut i64, f: i64, g: i64) -> [MatrixRow; 2] {
    const STEPS: usize = Divsteps::COUNT;
    const FIELD: usize = STEPS + 1;
    let pack = |low: i64, field: usize| (low & ((1 << STEPS) - 1)) | -1 << (field * FIELD + STEPS);
    let end = K::divsteps(Divsteps {
        zeta: *zeta,
        f: pack(f, 1),
        g: pack(g, 2),
    });
    *zeta = end.zeta;
    let row = |word: i64| -> MatrixRow {
        let rounded = Wrapping(word) + Wrapping(1 << STEPS);
        let u = rounded << (64 - 2 * FIELD) >> (64 - FIELD);
        let v = (rounded + Wrapping(1 << (FIELD + STEPS))) >> (2 * FIELD);
        [-u, -v]
    };
    [row(end.f), row(end.g)]
}

#[inline(always)]
fn sign_of(limb: i64) -> i64 {
    Mask::from_bit(limb.cast_unsigned() >> 63)
        .word()
        .cast_signed()
}

/// An integer in limbs of [`BATCH`] bits. The top limb holds the rest, with the sign.
#[derive(Clone, Copy)]
struct Signed<M>([i64; MAX_LIMBS], PhantomData<M>);

impl<M: Modulus> Signed<M> {
    const LEN: usize = (M::BITS + 2).div_ceil(BATCH);
    const MODULUS: Self = Self::new(&M::VALUE);

    #[inline(always)]
    const fn new(int: &IntFor<M>) -> Self {
        let mut limbs = [0; MAX_LIMBS];
        for_range!(i in 0, Self::LEN, { limbs[i] = int.bits(i * BATCH, BATCH).cast_signed() });
        Self(limbs, PhantomData)
    }

    /// Requires a value in [0, m).
    #[inline(always)]
    fn to_int(self) -> IntFor<M> {
        let mut int = Int::ZERO;
        for (i, limb) in self.0[..Self::LEN].iter().enumerate() {
            int.set_bits(i * BATCH, limb.cast_unsigned());
        }
        int
    }

    /// −1 for a negative value, else 0.
    #[inline(always)]
    fn sign(&self) -> i64 {
        sign_of(self.0[Self::LEN - 1])
    }

    /// (u·a + v·b + multiple·m)/2⁶⁰. Requires the division to be exact.
    #[inline(always)]
    fn combine([u, v]: MatrixRow, a: &Self, b: &Self, multiple: i64) -> Self {
        let product = |x: i64, y: i64| Wrapping(i128::from(x).wrapping_mul(y.into()));
        let digits = const { crate::bigint::signed_digits(&M::VALUE, BATCH) };
        let mut limbs = [0; MAX_LIMBS];
        let mut sum = Wrapping(0);
        for i in 0..Self::LEN {
            sum += product(u.0, a.0[i]) + product(v.0, b.0[i]) + product(multiple, digits[i]);
            if i > 0 {
                limbs[i - 1] = sum.0 as i64 & LIMB_MASK;
            }
            sum >>= BATCH;
        }
        limbs[Self::LEN - 1] = sum.0 as i64;
        Self(limbs, PhantomData)
    }

    /// (u·a + v·b)/2⁶⁰ mod m.
    ///
    /// Requires a and b in (−2m, m), and ensures the same: adding m to a negative input brings the
    /// sum within ±2⁶⁰·m, and the multiple of m that clears the low limb is in (−2⁶⁰, 0].
    #[inline(always)]
    fn combine_mod(row: MatrixRow, a: &Self, b: &Self) -> Self {
        let multiple = Self::multiple(row, [a.0[0], b.0[0]], [a.sign(), b.sign()]);
        Self::combine(row, a, b, multiple)
    }

    /// The multiple of m for that, given the low limbs and the signs of a and b.
    #[inline(always)]
    fn multiple([u, v]: MatrixRow, [a, b]: [i64; 2], [a_sign, b_sign]: [i64; 2]) -> i64 {
        let lift = (u & Wrapping(a_sign)) + (v & Wrapping(b_sign));
        let low = u * Wrapping(a) + v * Wrapping(b);
        let clear = (lift - low * Wrapping(M::NEG_INVERSE.cast_signed())) & Wrapping(LIMB_MASK);
        (lift - clear).0
    }

    /// ±d mod m, given f's sign.
    #[inline(always)]
    fn to_inverse(self, sign: i64) -> Residue<M> {
        // From (−2m, m) to (−m, m), then take f's sign, then to [0, m).
        Residue(self.lift(sign).lift(0).to_int())
    }

    /// Adds m to a negative value, then negates it if `sign` is −1.
    #[inline(always)]
    fn lift(mut self, sign: i64) -> Self {
        let negative = self.sign();
        let mut carry = 0i64;
        for (i, place) in self.0[..Self::LEN].iter_mut().enumerate() {
            let limb = place.wrapping_add(Self::MODULUS.0[i] & negative);
            let limb = (limb ^ sign).wrapping_sub(sign).wrapping_add(carry);
            *place = if i + 1 < Self::LEN {
                limb & LIMB_MASK
            } else {
                limb
            };
            carry = limb >> BATCH;
        }
        self
    }
}
