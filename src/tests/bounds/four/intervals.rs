//! Four lanes on symbolic values. They panic unless an operation is safe for every input.

use super::polynomial::{Polynomial, Range};
use crate::arch::vector32::{LANES, Stored, Vector32, Wide};
use core::array::from_fn;
use core::ops::{Add, BitAnd, BitOr, Not, Sub};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::vec::Vec;

/// Handles to values, as copies of the values would make the lane code slow to compile.
#[derive(Clone, Copy)]
pub struct Intervals(usize);

#[derive(Clone, Copy)]
pub struct WideIntervals(usize);

/// A secret that may go either way.
#[derive(Clone, Copy)]
pub struct Either;

type Limbs = [[Polynomial; 2]; LANES];

std::thread_local! {
    static LIMBS: RefCell<Vec<Rc<Limbs>>> = RefCell::default();
    static COLUMNS: RefCell<Vec<Rc<[Polynomial; LANES]>>> = RefCell::default();
    /// Whether to take every mask as false, in place of covering both outcomes.
    pub static NEVER_SELECT: Cell<bool> = const { Cell::new(false) };
}

const LIMB: Range = [i32::MIN as i128, i32::MAX as i128];

impl Intervals {
    /// From `limb(lane, half)`.
    #[inline(never)]
    pub fn each(limb: &dyn Fn(usize, usize) -> Polynomial) -> Self {
        let limbs: Limbs = from_fn(|lane| from_fn(|half| limb(lane, half)));
        for [least, greatest] in limbs.as_flattened().iter().map(Polynomial::range) {
            assert!(
                LIMB[0] <= least && greatest <= LIMB[1],
                "a limb can overflow"
            );
        }
        LIMBS.with_borrow_mut(|all| {
            all.push(limbs.into());
            Self(all.len() - 1)
        })
    }

    pub fn limb(self, lane: usize, half: usize) -> Polynomial {
        LIMBS.with_borrow(|all| all[self.0][lane][half].clone())
    }
}

impl WideIntervals {
    #[inline(never)]
    fn each(lane: &dyn Fn(usize) -> Polynomial) -> Self {
        let lanes = Rc::new(from_fn(lane));
        COLUMNS.with_borrow_mut(|all| {
            all.push(lanes);
            Self(all.len() - 1)
        })
    }

    fn lanes(self) -> Rc<[Polynomial; LANES]> {
        COLUMNS.with_borrow(|all| all[self.0].clone())
    }
}

/// Implements methods by the value of each limb or lane.
macro_rules! by_parts {
    ($(fn $name:ident($($parameters:tt)*) |$($index:ident),*| $value:expr;)*) => {$(
        #[inline(never)]
        fn $name($($parameters)*) -> Self {
            Self::each(&|$($index),*| $value)
        }
    )*};
}

macro_rules! sums {
    ($($operator:ident $method:ident $sign:literal),*) => {$(
        impl $operator for Intervals {
            type Output = Self;

            by_parts! { fn $method(self, other: Self) |i, h| self.limb(i, h).plus($sign, &other.limb(i, h)); }
        }

        impl $operator for WideIntervals {
            type Output = Self;

            by_parts! { fn $method(self, other: Self) |i| self.lanes()[i].plus($sign, &other.lanes()[i]); }
        }
    )*};
}
sums!(Add add 1, Sub sub -1);

/// All 32 bits are read as signed.
fn low_bits(value: &Polynomial, bits: u32) -> Polynomial {
    match bits {
        32 => value.wrapped(LIMB[0], 32).expect("a limb can overflow"),
        _ => value.low(bits),
    }
}

fn either(a: &Polynomial, b: &Polynomial) -> Polynomial {
    let ([a_least, a_greatest], [b_least, b_greatest]) = (a.range(), b.range());
    Polynomial::between([a_least.min(b_least), a_greatest.max(b_greatest)])
}

impl Vector32 for Intervals {
    type Wide = WideIntervals;
    type Mask = Either;
    type Scan = ();

    by_parts! {
        fn splat(limbs: [i32; 2]) |_i, h| Polynomial::constant(limbs[h].into());
        fn load(stored: &Stored) |i, h| Polynomial::constant(stored.0[i][h].into());
        fn load_half(stored: &Stored, half: usize) |i, h| Polynomial::constant(stored.0[2 * half + i % 2][h].into());
        fn pack(limbs: [WideIntervals; 2], bits: [u32; 2]) |i, h| low_bits(&limbs[h].lanes()[i], bits[h]);
        fn shr(self, counts: [u32; 2]) |i, h| self.limb(i, h).high(counts[h]);
        fn shl(self, counts: [u32; 2]) |i, h| Polynomial::default().plus(1 << counts[h], &self.limb(i, h));
        fn low_bits(self, bits: [u32; 2]) |i, h| low_bits(&self.limb(i, h), bits[h]);
        fn or(self, _other: Self) |_i, _h| Polynomial::between(LIMB);
        fn swap(self) |i, h| self.limb(i, 1 - h);
        fn neighbours(self) |i, h| self.limb(i ^ 1, h);
        fn high_limbs(vectors: &[Self], index: usize) |i, _h| vectors[index].limb(i, 1);
        fn diagonal(sources: [Self; LANES]) |i, h| sources[i].limb(i, h);
        fn select_scanned(self, _scan: ()) |i, h|
            either(&either(&self.limb(i, h), &self.limb(i ^ 1, h)), &Polynomial::default());
        fn select(_mask: Either, if_true: Self, if_false: Self) |i, h| match NEVER_SELECT.get() {
            true => if_false.limb(i, h),
            false => either(&if_true.limb(i, h), &if_false.limb(i, h)),
        };
    }

    /// Columns do not outlive their product.
    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        let before = COLUMNS.with_borrow(Vec::len);
        let result = body();
        COLUMNS.with_borrow_mut(|all| all.truncate(before));
        result
    }

    /// A value that leaves the lanes leaves the proof.
    #[inline(never)]
    fn store(self) -> Stored {
        Stored::default()
    }

    #[inline(never)]
    fn write(self, vectors: &mut [Self], index: usize) {
        vectors[index] = self;
    }

    #[inline(never)]
    fn mul_low(self, other: Self) -> WideIntervals {
        WideIntervals::each(&|i| self.limb(i, 0).mul(&other.limb(i, 0)))
    }

    #[inline(never)]
    fn broadcast(vectors: &[Self], index: usize) -> [Self; LANES] {
        from_fn(|lane| Self::each(&|_, half| vectors[index].limb(lane, half)))
    }

    #[inline(never)]
    fn start_scan(_: Self) {}

    #[inline(never)]
    fn advance_scan((): &mut ()) {}

    #[inline(never)]
    fn equals(self, _: Self) -> Either {
        Either
    }

    #[inline(never)]
    fn neg_if(self, mask: Either) -> Self {
        Self::select(mask, Self::splat([0; 2]) - self, self)
    }
}

impl Wide for WideIntervals {
    by_parts! {
        fn splat(value: u64) |_i| Polynomial::constant(value.into());
        fn shl(self, count: u32) |i| Polynomial::default().plus(1 << count, &self.lanes()[i]);
        fn shr(self, count: u32) |i| self.lanes()[i].wrapped(0, 64).expect("a column can overflow").high(count);
        fn low_bits(self, bits: u32) |i| self.lanes()[i].low(bits);
    }
}

impl BitAnd for Either {
    type Output = Self;

    #[inline(never)]
    fn bitand(self, _: Self) -> Self {
        self
    }
}

impl BitOr for Either {
    type Output = Self;

    #[inline(never)]
    fn bitor(self, _: Self) -> Self {
        self
    }
}

impl Not for Either {
    type Output = Self;

    #[inline(never)]
    fn not(self) -> Self {
        self
    }
}
