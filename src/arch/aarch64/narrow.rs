//! Products whose operands have a narrow top word, as P-521's do.
//!
//! Those words meet the others in 32-bit halves. On Neoverse N1 two such products take a third of
//! the time of `mul` and `umulh`, and on later cores the same.

use super::Arm64;
use crate::arch::{Kernel, rows};
use crate::bigint::{IntFor, MAX_WORDS, Modulus};

/// Whether the top words are below 2³⁰, which keeps every sum here within a word.
pub const fn applies<M: Modulus>() -> bool {
    M::OPERAND_BITS <= 64 * (M::LEN - 1) + 30
}

#[inline(always)]
pub fn mul<M: Modulus>(a: &IntFor<M>, b: &IntFor<M>) -> (IntFor<M>, u64) {
    let (last, mut t) = (M::LEN - 1, [0; 2 * MAX_WORDS]);
    let reduction = rows::product::<Arm64, M>(&mut t, &a[..last], &b[..last]);
    add_top_rows::<M, 2>(
        &mut t,
        [(a, b[last]), (b, a[last])],
        short(a[last], b[last]),
    );
    reduction.finish(&mut t, last)
}

#[inline(always)]
pub fn square<M: Modulus>(a: &IntFor<M>) -> (IntFor<M>, u64) {
    let (last, mut t) = (M::LEN - 1, [0; 2 * MAX_WORDS]);
    rows::square_product::<Arm64, M>(&mut t, &a[..last]);
    add_top_rows::<M, 1>(&mut t, [(a, a[last] << 1)], short(a[last], a[last]));
    rows::Reduction::<Arm64, M>::new().finish(&mut t, 0)
}

/// Completes the product of the lower words: adds each operand's lower words times its narrow
/// multiplier, and the product of the top words.
#[inline(always)]
fn add_top_rows<M: Modulus, const ROWS: usize>(
    t: &mut [u64],
    rows: [(&IntFor<M>, u64); ROWS],
    corner: u64,
) {
    let last = M::LEN - 1;
    let (mut lows, mut highs, mut above) = ([0; MAX_WORDS], [0; MAX_WORDS], 0u64);
    for i in 0..last {
        let (mut low, mut high) = (above, 0u64);
        for (operand, multiplier) in rows {
            low = low.wrapping_add(short(operand[i], multiplier));
            high = high.wrapping_add(short(operand[i] >> 32, multiplier));
        }
        (lows[i], highs[i], above) = (low, high << 32, high >> 32);
    }
    let middle = &mut t[last..2 * last];
    let carries = Arm64::add(middle, &lows).wrapping_add(Arm64::add(middle, &highs));
    t[2 * last] = corner.wrapping_add(above).wrapping_add(carries);
}

/// The product of the low halves.
#[inline(always)]
fn short(a: u64, b: u64) -> u64 {
    u64::from(a as u32).wrapping_mul((b as u32).into())
}
