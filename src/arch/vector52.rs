//! The instructions that eight lanes need: those of AVX-512 IFMA.

use core::ops::{Add, BitAnd, BitOr, Not, Sub};

pub const LANES: usize = 8;

/// Bits of each operand that the multiplier reads.
pub const LIMB_BITS: usize = 52;
pub const LIMB_MASK: i64 = (1 << LIMB_BITS) - 1;

/// A vector in memory, on its own cache line.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Stored(pub [i64; LANES]);

/// As `array::from_fn`, but with no loop for a build that is optimised for size to keep.
#[inline(always)]
pub fn each_lane<T>(value: impl Fn(usize) -> T) -> [T; LANES] {
    macro_rules! values {
        ($($lane:literal)*) => { [$(value($lane)),*] };
    }
    values!(0 1 2 3 4 5 6 7)
}

/// `[value; LANES]`, likewise.
#[inline(always)]
pub fn all_lanes(value: i64) -> [i64; LANES] {
    each_lane(
        #[inline(always)]
        |_| value,
    )
}

/// Eight signed 64-bit lanes with a 52-bit multiplier. No operation may overflow.
///
/// All code between [`outlined`](Self::outlined) and these methods must be `#[inline(always)]`,
/// closures included. A function left out of line loses the target features: it stays correct, but
/// makes a call for each instruction.
pub trait Vector52: Copy + Add<Output = Self> + Sub<Output = Self> {
    /// A secret boolean for each lane.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// Products of at most this many limbs are repeated inside point formulas, not called.
    const INLINE_LIMBS: usize;

    /// Runs `body` in a function of its own that keeps the target features.
    fn outlined<R>(body: impl FnOnce() -> R) -> R;

    fn splat(value: i64) -> Self;
    /// Unlike [`load`](Self::load), lets the compiler see a constant's value.
    fn from_array(lanes: [i64; LANES]) -> Self;
    fn load(stored: &Stored) -> Self;
    fn store(self) -> Stored;

    /// Adds the low 52 bits of a·b. Requires operands from [`as_operand`](Self::as_operand), or
    /// within 52 bits.
    fn mul_add_low(self, a: Self, b: Self) -> Self;
    /// Adds the high 52 bits of a·b, with the same requirement.
    fn mul_add_high(self, a: Self, b: Self) -> Self;

    /// The low 52 bits.
    fn low_bits(self) -> Self;
    /// The low 52 bits, for the multiplier alone. Free where it ignores the others.
    fn as_operand(self) -> Self;
    /// Divides each lane by 2 to its own public count, below 64, rounding down.
    fn shr_each(self, counts: [i64; LANES]) -> Self;
    /// The lowest bit.
    fn parity(self) -> Self;
    /// Shifts each lane left by its own public count, below 64.
    fn shl_each(self, counts: [i64; LANES]) -> Self;

    /// Lane i of the result is lane `sources[i]`. The sources are public.
    fn permute(self, sources: [i64; LANES]) -> Self;
    /// A permutation of two sources. The low four bits of each lane, which may be secret, index the
    /// sixteen lanes of `low` and `high`. Only the lanes named by the bits of the public `lanes` change.
    fn permute2(self, lanes: u8, low: Self, high: Self) -> Self;
    /// Takes the lanes named by the bits of the public `lanes` from `other`.
    fn blend(self, lanes: u8, other: Self) -> Self;

    fn equals(self, other: Self) -> Self::Mask;
    fn is_negative(self) -> Self::Mask;
    fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self;

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        self.shl_each(all_lanes(count.into()))
    }

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        self.shr_each(all_lanes(count.into()))
    }

    /// The bits above the low 52, with their sign.
    #[inline(always)]
    fn high_bits(self) -> Self {
        self.shr(LIMB_BITS as u32)
    }
}
