//! Four lanes. It panics when a limb overflows.

use crate::arch::vector32::{LANES, Stored, Vector32, Wide};
use core::array::from_fn;
use core::ops::{Add, Sub};

#[derive(Clone, Copy)]
pub struct Model32([[i32; 2]; LANES]);

#[derive(Clone, Copy)]
pub struct ModelWide([u64; LANES]);

impl Model32 {
    /// From `limb(lane, half)`.
    #[inline(always)]
    fn each(limb: impl Fn(usize, usize) -> i64) -> Self {
        Self(from_fn(|lane| {
            from_fn(|half| limb(lane, half).try_into().expect("a limb overflowed"))
        }))
    }

    #[inline(always)]
    fn limb(&self, lane: usize, half: usize) -> i64 {
        self.0[lane][half].into()
    }
}

/// Implements methods by the value of each limb.
macro_rules! limbwise {
    ($(fn $name:ident($($parameters:tt)*) |$lane:ident, $half:ident| $value:expr;)*) => {$(
        #[inline(never)]
        fn $name($($parameters)*) -> Self {
            Self::each(|$lane, $half| $value)
        }
    )*};
}

impl Add for Model32 {
    type Output = Self;

    limbwise! { fn add(self, other: Self) |i, h| self.limb(i, h) + other.limb(i, h); }
}

impl Sub for Model32 {
    type Output = Self;

    limbwise! { fn sub(self, other: Self) |i, h| self.limb(i, h) - other.limb(i, h); }
}

/// The low `bits` bits, of which all 32 are read as signed.
fn low_bits(value: i64, bits: u32) -> i64 {
    ((value & ((1 << bits) - 1)) as i32).into()
}

impl Vector32 for Model32 {
    type Wide = ModelWide;
    type Mask = u8;
    /// Each lane's index, less the scan's.
    type Scan = [Option<i32>; LANES];

    limbwise! {
        fn splat(limbs: [i32; 2]) |_i, h| limbs[h].into();
        fn pack(limbs: [ModelWide; 2], bits: [u32; 2]) |i, h| low_bits(limbs[h].0[i].cast_signed(), bits[h]);
        fn shr(self, counts: [u32; 2]) |i, h| self.limb(i, h) >> counts[h];
        fn shl(self, counts: [u32; 2]) |i, h| self.limb(i, h) << counts[h];
        fn low_bits(self, bits: [u32; 2]) |i, h| low_bits(self.limb(i, h), bits[h]);
        fn or(self, other: Self) |i, h| self.limb(i, h) | other.limb(i, h);
        fn swap(self) |i, h| self.limb(i, 1 - h);
        fn neighbours(self) |i, h| self.limb(i ^ 1, h);
        fn high_limbs(vectors: &[Self], index: usize) |i, _h| vectors[index].limb(i, 1);
        fn diagonal(sources: [Self; LANES]) |i, h| sources[i].limb(i, h);
        fn load_half(stored: &Stored, half: usize) |i, h| stored.0[2 * half + i % 2][h].into();
        fn neg_if(self, mask: u8) |i, h| self.limb(i, h) * (1 - 2 * i64::from(mask >> i & 1));
        fn select(mask: u8, if_true: Self, if_false: Self) |i, h|
            [if_false, if_true][usize::from(mask >> i & 1)].limb(i, h);
        fn select_scanned(self, scan: Self::Scan) |i, h| match scan[i] {
            Some(index @ 0..2) => self.limb((i & 2) + index as usize, h),
            _ => 0,
        };
    }

    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(never)]
    fn load(stored: &Stored) -> Self {
        Self(stored.0)
    }

    #[inline(never)]
    fn store(self) -> Stored {
        Stored(self.0)
    }

    #[inline(never)]
    fn write(self, vectors: &mut [Self], index: usize) {
        vectors[index] = self;
    }

    #[inline(never)]
    fn mul_low(self, other: Self) -> ModelWide {
        ModelWide(from_fn(|i| {
            (self.limb(i, 0) * other.limb(i, 0)).cast_unsigned()
        }))
    }

    #[inline(never)]
    fn broadcast(vectors: &[Self], index: usize) -> [Self; LANES] {
        vectors[index].0.map(Self::splat)
    }

    #[inline(never)]
    fn start_scan(indices: Self) -> Self::Scan {
        indices.0.map(|[index, copy]| {
            assert_eq!(index, copy);
            (0..32).contains(&index).then_some(index)
        })
    }

    #[inline(never)]
    fn advance_scan(scan: &mut Self::Scan) {
        *scan = scan.map(|index| Some(index? - 2));
    }

    #[inline(never)]
    fn equals(self, other: Self) -> u8 {
        (0..LANES)
            .map(|i| u8::from(self.0[i] == other.0[i]) << i)
            .sum()
    }
}

impl Add for ModelWide {
    type Output = Self;

    #[inline(never)]
    fn add(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i].wrapping_add(other.0[i])))
    }
}

impl Sub for ModelWide {
    type Output = Self;

    #[inline(never)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i].wrapping_sub(other.0[i])))
    }
}

impl Wide for ModelWide {
    #[inline(never)]
    fn splat(value: u64) -> Self {
        Self([value; LANES])
    }

    #[inline(never)]
    fn shl(self, count: u32) -> Self {
        Self(self.0.map(|lane| lane << count))
    }

    #[inline(never)]
    fn shr(self, count: u32) -> Self {
        Self(self.0.map(|lane| lane >> count))
    }

    #[inline(never)]
    fn low_bits(self, bits: u32) -> Self {
        Self(self.0.map(|lane| lane & ((1 << bits) - 1)))
    }
}
