//! The instructions that four lanes need: those of AVX2.

use core::ops::{Add, BitAnd, BitOr, Not, Sub};

pub const LANES: usize = 4;

/// A vector in memory: the low and the high limb of each lane.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Stored(pub [[i32; 2]; LANES]);

/// Four lanes of two signed 32-bit limbs, low and high. No operation may overflow a limb.
///
/// The rule of [`Vector52`](super::Vector52) on inlining holds here too.
pub trait Vector32: Copy + Add<Output = Self> + Sub<Output = Self> {
    type Wide: Wide;
    /// The state of a table scan, which may be secret.
    type Scan: Copy;
    /// A secret boolean for each lane.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// Runs `body` in a function of its own that keeps the target features.
    fn outlined<R>(body: impl FnOnce() -> R) -> R;

    fn splat(limbs: [i32; 2]) -> Self;
    fn load(stored: &Stored) -> Self;
    fn store(self) -> Stored;

    /// Sets `vectors[index]`, before any later load. This keeps work in the order written, where the
    /// compiler would gather all the loads first, and spill them.
    fn write(self, vectors: &mut [Self], index: usize);

    /// The product of the low limbs.
    fn mul_low(self, other: Self) -> Self::Wide;
    /// The low `bits` bits of each as the two limbs. All 32 bits are read as signed.
    fn pack(limbs: [Self::Wide; 2], bits: [u32; 2]) -> Self;

    /// Divides the two limbs by 2 to the `counts`, rounding down.
    fn shr(self, counts: [u32; 2]) -> Self;
    fn shl(self, counts: [u32; 2]) -> Self;
    /// The two limbs mod 2 to the `bits`.
    fn low_bits(self, bits: [u32; 2]) -> Self;
    fn or(self, other: Self) -> Self;

    /// Exchanges the limbs of each lane.
    fn swap(self) -> Self;
    /// Exchanges lanes 0 and 1, and lanes 2 and 3.
    fn neighbours(self) -> Self;
    /// `vectors[index]` with each high limb in both places. A load does this for free.
    fn high_limbs(vectors: &[Self], index: usize) -> Self;
    /// Each lane of `vectors[index]`, in all four lanes. A load does this for free too.
    fn broadcast(vectors: &[Self], index: usize) -> [Self; LANES];
    /// Lane i of `sources[i]`, for each i.
    fn diagonal(sources: [Self; LANES]) -> Self;
    /// Lanes 2·`half` and 2·`half` + 1, twice over.
    fn load_half(stored: &Stored, half: usize) -> Self;

    /// Starts a scan for each lane's own index, which both its limbs hold. A lane whose index is
    /// not from 0 to 31 finds nothing.
    fn start_scan(indices: Self) -> Self::Scan;
    /// Moves the scan on by two indices.
    fn advance_scan(scan: &mut Self::Scan);
    /// Treats lanes 0 and 1, and likewise 2 and 3, as the entries at the scan's two current indices.
    /// Each lane gets the entry of its pair that has its index, or zero if neither has.
    fn select_scanned(self, scan: Self::Scan) -> Self;

    /// Whether both limbs are equal.
    fn equals(self, other: Self) -> Self::Mask;
    fn neg_if(self, mask: Self::Mask) -> Self;
    fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self;
}

/// Four unsigned 64-bit lanes, which wrap.
pub trait Wide: Copy + Add<Output = Self> + Sub<Output = Self> {
    fn splat(value: u64) -> Self;
    fn shl(self, count: u32) -> Self;
    /// AVX2 has no arithmetic shift of 64 bits.
    fn shr(self, count: u32) -> Self;
    fn low_bits(self, bits: u32) -> Self;
}
