//! Finding digit·P in a row of P's multiples. Unless `vartime`, a lookup reads the whole row.

use crate::arch::{Kernel, Mask, Modulus, Word};
use crate::field::{Field, Single};
use crate::point::Affine;

/// A multiple of a point.
pub struct Multiple<F: Field> {
    /// Meaningless, but settled, if the digit was zero.
    pub point: Affine<F>,
    pub zero: F::Mask,
}

#[inline(always)]
pub fn in_words<M: Modulus, K: Kernel>(
    row: &[Affine<Single<M>>],
    digit: i64,
) -> Multiple<Single<M, K>> {
    let negative = Mask::from_bit((digit.cast_unsigned() >> 63) as Word);
    let magnitude = (digit as Word ^ negative.word()).wrapping_sub(negative.word());
    Multiple {
        point: scan(row, magnitude).neg_if(negative),
        zero: Mask::is_zero(magnitude),
    }
}

#[inline(never)]
fn scan<M: Modulus, K: Kernel>(row: &[Affine<Single<M>>], position: Word) -> Affine<Single<M, K>> {
    let [x, y] = K::scan(row, position, |entry| [entry.x.limbs(), entry.y.limbs()]);
    Affine {
        x: Single::from_limbs(x),
        y: Single::from_limbs(y),
    }
}

#[inline(always)]
pub fn in_words_vartime<M: Modulus, K: Kernel>(
    row: &[Affine<Single<M>>],
    digit: i64,
) -> Multiple<Single<M, K>> {
    let entry = row[(digit.unsigned_abs() as usize).saturating_sub(1)].on();
    Multiple {
        point: if digit < 0 { entry.neg() } else { entry },
        zero: Mask::is_zero(digit as Word),
    }
}
