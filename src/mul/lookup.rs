//! Finding digit·P in a table of P's multiples. Unless `vartime`, a lookup reads the whole table.

use crate::arch::Kernel;
use crate::bigint::{Mask, Modulus, Word};
use crate::field::{Field, Single};
use crate::point::Affine;

/// A multiple of a point.
pub struct Multiple<F: Field> {
    /// Meaningless, but weakly reduced, if the digit was zero.
    pub point: Affine<F>,
    pub zero: F::Mask,
}

#[inline(always)]
pub fn in_table<M: Modulus, K: Kernel>(
    table: &[Affine<Single<M>>],
    digit: i64,
) -> Multiple<Single<M, K>> {
    let negative = Mask::from_bit((digit.cast_unsigned() >> 63) as Word);
    let magnitude = (digit as Word ^ negative.word()).wrapping_sub(negative.word());
    Multiple {
        point: scan(table, magnitude).neg_if(negative),
        zero: Mask::is_zero(magnitude),
    }
}

#[inline(never)]
fn scan<M: Modulus, K: Kernel>(
    table: &[Affine<Single<M>>],
    position: Word,
) -> Affine<Single<M, K>> {
    let [x, y] = K::scan(table, position, |entry| {
        [entry.x.as_raw(), entry.y.as_raw()]
    });
    Affine {
        x: Single::from_raw(x),
        y: Single::from_raw(y),
    }
}

#[inline(always)]
pub fn in_table_vartime<M: Modulus, K: Kernel>(
    table: &[Affine<Single<M>>],
    digit: i64,
) -> Multiple<Single<M, K>> {
    let entry = table[(digit.unsigned_abs() as usize).saturating_sub(1)].on();
    Multiple {
        point: if digit < 0 { entry.neg() } else { entry },
        zero: Mask::is_zero(digit as Word),
    }
}
