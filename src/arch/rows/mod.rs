//! Montgomery products from rows of assembly, for every CPU with a scalar kernel.
//!
//! Each block of assembly is one row with its carry chains, and the compiler allocates registers
//! between blocks.

#[macro_use]
mod lengths;
mod reduce;

pub use reduce::Reduction;

use crate::arch::Kernel;
use crate::bigint::{IntFor, MAX_WORDS, Modulus};

/// What a CPU supplies. Slices have constant lengths once inlined, of at most nine words for `a`.
pub trait Rows: Kernel {
    /// Sets `t[..=n]` to `t[..n]` + a·b, where `a` has n words.
    fn mul_add_row(t: &mut [u64], a: &[u64], b: u64);

    /// Sets `t[..=n]` to a·b, where `a` has n words. Requires `t` to be zero.
    #[inline(always)]
    fn mul_row(t: &mut [u64], a: &[u64], b: u64) {
        Self::mul_add_row(t, a, b);
    }

    /// As [`mul_add_row`](Self::mul_add_row), where a₀·b mod 2⁶⁴ is known.
    #[inline(always)]
    fn mul_add_row_from(t: &mut [u64], a: &[u64], b: u64, _lowest: u64) {
        Self::mul_add_row(t, a, b);
    }

    /// Sets `t[..=n]` to `t[..n]` + a·2^shift, where `a` has n words. Requires 0 < shift < 64.
    #[inline(always)]
    fn add_shifted_row(t: &mut [u64], a: &[u64], shift: u32) {
        let (shifted, above) = shifted(a, shift);
        t[a.len()] = above.wrapping_add(Self::add(&mut t[..a.len()], &shifted));
    }

    /// Turns the cross products of a square into the square: sets `t` to 2t + Σ aᵢ²·2^(128i).
    ///
    /// Requires `t` to be twice as long as `a`, with zero in its lowest and highest words, and `a`
    /// to have a multiple of three or of four words.
    #[inline(always)]
    fn add_diagonal(t: &mut [u64], a: &[u64]) {
        let mut squares = [0; 2 * MAX_WORDS];
        for (halves, word) in squares.as_chunks_mut().0.iter_mut().zip(a) {
            *halves = wide_product(*word, *word);
        }
        // A block's carry is at most 2. It fits the low word of the next square, which is 0, 1 or 4
        // mod 8, and the top word takes the last.
        let (block, last) = (if a.len().is_multiple_of(4) { 8 } else { 6 }, t.len() - 1);
        unrolled!(i in 3, {
            let (start, end) = ((i * block).max(1), (i * block + block).min(last));
            if start < end {
                let doubling = Self::double(&mut t[start..end]);
                let carry = doubling.wrapping_add(Self::add(&mut t[start..end], &squares[start..]));
                squares[end] = squares[end].wrapping_add(carry);
            }
        });
        (t[0], t[last]) = (squares[0], squares[last]);
    }

    /// Doubles at most nine words, and returns the carry.
    #[inline(always)]
    fn double(t: &mut [u64]) -> u64 {
        let mut copy = [0; MAX_WORDS];
        copy[..t.len()].copy_from_slice(t);
        Self::add(t, &copy)
    }

    /// (t + t₀·p)/2⁶⁴ for P-256's prime p, which is t/2⁶⁴ + t₀·(2³² + (2⁶⁴ − 2³² + 1)·2¹²⁸).
    fn p256_step(t: [u64; 4]) -> [u64; 4];

    /// One word of reduction by P-384's prime 2³⁸⁴ − c, where c = 2¹²⁸ + 2⁹⁶ − 2³² + 1.
    ///
    /// Finds the q for which q·c ≡ t₀ mod 2⁶⁴, which is t₀·(2³² + 1). Subtracts q·c + borrow·2¹⁹²
    /// from `t`, except the lowest word. Returns q and the new borrow.
    fn p384_step(t: &mut [u64; 4], borrow: u64) -> (u64, u64);
}

/// The words of a·2^shift, and apart from them the one above. Requires 0 < shift < 64.
#[inline(always)]
fn shifted(a: &[u64], shift: u32) -> ([u64; MAX_WORDS + 1], u64) {
    let (mut shifted, mut above) = ([0; _], 0);
    for (shifted, word) in shifted.iter_mut().zip(a) {
        (*shifted, above) = (word << shift | above, word >> (64 - shift));
    }
    (shifted, above)
}

/// The low and the high word of a·b.
#[inline(always)]
fn wide_product(a: u64, b: u64) -> [u64; 2] {
    let product = u128::from(a).wrapping_mul(b.into());
    [product as u64, (product >> 64) as u64]
}

/// Sets `t` to a·b, and takes a step of its reduction for each row.
///
/// Requires operands of one length, at most that of `M`, and `t` to be zero.
#[inline(always)]
pub fn product<K: Rows, M: Modulus>(t: &mut [u64], a: &[u64], b: &[u64]) -> Reduction<K, M> {
    let mut reduction = Reduction::new();
    unrolled!(i in M::LEN, {
        if i < b.len() {
            match i {
                0 => K::mul_row(t, a, b[0]),
                _ => K::mul_add_row(&mut t[i..], a, b[i]),
            }
            reduction.step(t, i);
        }
    });
    reduction
}

/// Sets `t` to a². The requirements are those of [`product`].
#[inline(always)]
pub fn square_product<K: Rows, M: Modulus>(t: &mut [u64], a: &[u64]) {
    K::mul_row(&mut t[1..], &a[1..], a[0]);
    unrolled!(i in M::LEN, {
        if 0 < i && i + 1 < a.len() {
            K::mul_add_row(&mut t[2 * i + 1..], &a[i + 1..], a[i]);
        }
    });
    K::add_diagonal(&mut t[..2 * a.len()], a);
}

/// [`Kernel::mul`].
#[inline(always)]
pub fn mul<K: Rows, M: Modulus>(a: &IntFor<M>, b: &IntFor<M>) -> (IntFor<M>, u64) {
    let mut t = [0; 2 * MAX_WORDS];
    product::<K, M>(&mut t, a, b).finish(&mut t, M::LEN)
}

/// [`Kernel::square`].
#[inline(always)]
pub fn square<K: Rows, M: Modulus>(a: &IntFor<M>) -> (IntFor<M>, u64) {
    let mut t = [0; 2 * MAX_WORDS];
    square_product::<K, M>(&mut t, a);
    Reduction::<K, M>::new().finish(&mut t, 0)
}

/// [`Kernel::from_montgomery`].
#[inline(always)]
pub fn from_montgomery<K: Rows, M: Modulus>(a: &IntFor<M>) -> (IntFor<M>, u64) {
    let mut t = [0; 2 * MAX_WORDS];
    t[..M::LEN].copy_from_slice(a);
    Reduction::<K, M>::new().finish(&mut t, 0)
}
