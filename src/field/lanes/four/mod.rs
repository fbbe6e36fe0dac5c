//! Four field elements at once, in signed limbs of 28 or 29 bits.
//!
//! An element is `H` vectors, and vector i holds limbs i and `H` + i. Two limbs to a lane halve the
//! cost of sums, selections and tables.
//!
//! A product is between −m and m, so zero has one form. Its limbs have *weight* 1: they are at most
//! half the radix in magnitude. Weights add in a sum, which needs no carry until a product of
//! weights passes [`Radix::HEADROOM`].

mod convert;
mod product;
mod radix;
mod reduction;
mod wrapping;

pub use convert::*;
pub use radix::{Radix, vectors_for};

use crate::arch::vector32::{LANES, Stored, Vector32};
use crate::bigint::Modulus;
use crate::field::{Field, Residue};
use core::hint::black_box;
use core::marker::PhantomData;
use product::Products;

/// One value's limbs, paired as in the vectors.
pub type PairedLimbs<const H: usize> = [[i32; 2]; H];

/// Four values, under the rules of [`Field`].
#[derive(Clone, Copy)]
pub struct Lanes4<M, V, const H: usize>([V; H], PhantomData<M>);

impl<M: Modulus, V: Vector32, const H: usize> Lanes4<M, V, H> {
    /// The values whose vector i is `vector(i)`.
    #[inline(always)]
    pub fn from_fn(vector: impl Fn(usize) -> V) -> Self {
        const { assert!(H == vectors_for::<M>()) };
        let mut vectors = [V::splat([0; 2]); H];
        unrolled_in_lanes!(i in H, { vectors[i] = vector(i) });
        Self(vectors, PhantomData)
    }

    #[inline(always)]
    pub fn vector(&self, i: usize) -> V {
        self.0[i]
    }

    /// For each lane, vector i of the element that has that lane's value in all four.
    #[inline(always)]
    pub fn broadcast(&self, i: usize) -> [V; LANES] {
        let (vectors, i) = Self::locate(
            i,
            #[inline(always)]
            |start| &self.0[start..],
        );
        V::broadcast(vectors, i)
    }

    /// Lane i of `sources[i]`, for each i.
    #[inline(always)]
    pub fn diagonal([a, b, c, d]: [&Self; LANES]) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i| V::diagonal([a.0[i], b.0[i], c.0[i], d.0[i]]),
        )
    }

    /// The same limbs in every lane.
    #[inline(always)]
    pub fn splat(limbs: PairedLimbs<H>) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i| V::splat(limbs[i]),
        )
    }

    #[inline(always)]
    pub fn load(stored: &[Stored; H]) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i| V::load(&stored[i]),
        )
    }

    #[inline(always)]
    pub fn store(&self) -> [Stored; H] {
        let mut stored = [Stored::default(); H];
        unrolled_in_lanes!(i in H, { stored[i] = self.0[i].store() });
        stored
    }

    /// The product with `other`, or the square. One function holds both, so that their code is
    /// adjacent and cannot conflict in the micro-op cache.
    #[inline(always)]
    fn product(&self, other: Option<&Self>) -> Self {
        V::outlined(
            #[inline(always)]
            || match other {
                Some(other) => Products::<M, V, H, 1, false>([[self, other]]).sum(),
                None => Products::<M, V, H, 1, true>([[self, self]]).sum(),
            },
        )
    }

    /// The [widths](Radix::width) of the limbs in vector i.
    #[inline(always)]
    fn widths(i: usize) -> [u32; 2] {
        [Radix::<M>::width(i), Radix::<M>::width(H + i)]
    }

    /// Their [offsets](Radix::offset).
    #[inline(always)]
    fn offsets(i: usize) -> V {
        V::splat([Radix::<M>::offset(i), Radix::<M>::offset(H + i)])
    }

    /// Sets vector i now: see [`Vector32::write`].
    #[inline(always)]
    pub fn write(&mut self, i: usize, vector: V) {
        let (vectors, i) = Self::locate(
            i,
            #[inline(always)]
            |start| &mut self.0[start..],
        );
        vector.write(vectors, i);
    }

    /// Whether work between products is kept as loops. With this many limbs, it would otherwise
    /// overflow the micro-op cache, and run at half the speed.
    const LOOPS: bool = H > 7;

    /// A slice and an index that name vector i. The index is a constant, as assembly needs, even if i
    /// is a loop's counter.
    #[inline(always)]
    fn locate<T>(i: usize, slice_from: impl FnOnce(usize) -> T) -> (T, usize) {
        if Self::LOOPS {
            (slice_from(i), 0)
        } else {
            (slice_from(0), i)
        }
    }

    /// Calls `body(i)` for each vector from the `FIRST`, in a loop if `LOOP` and that helps.
    #[inline(always)]
    pub fn each_vector<const FIRST: usize, const LOOP: bool>(mut body: impl FnMut(usize)) {
        if const { LOOP && Self::LOOPS } {
            for i in FIRST..black_box(H).min(H) {
                body(i);
            }
        } else {
            unrolled_in_lanes!(i in H - FIRST, { body(FIRST + i) });
        }
    }

    /// [`Field::carry`] a vector at a time: reads each `vector(i)`, and passes the result to
    /// `take(i, carried)`. Each limb's excess moves into the next limb, and no further. `LOOP` allows a
    /// loop, which suits values that are in memory.
    ///
    /// Requires a weight below 7.
    #[inline(always)]
    pub fn carry_each<const LOAD: usize, const LOOP: bool>(
        vector: impl Fn(usize) -> V,
        mut take: impl FnMut(usize, V),
    ) {
        if const { LOAD <= Radix::<M>::HEADROOM } {
            Self::each_vector::<0, LOOP>(
                #[inline(always)]
                |i| take(i, vector(i)),
            );
            return;
        }
        let (lowest, mut below) = Self::split_excess(0, vector(0));
        Self::each_vector::<1, LOOP>(
            #[inline(always)]
            |i| {
                let (kept, excess) = Self::split_excess(i, vector(i));
                take(i, kept + core::mem::replace(&mut below, excess));
            },
        );
        take(0, lowest + below.swap().shl([Radix::<M>::WRAPS.into(), 0]));
    }

    /// Splits vector i into what stays and what is carried. Where products wrap, the top limb is split
    /// at the full radix, which is 2 mod m, so its carry is doubled.
    #[inline(always)]
    fn split_excess(i: usize, vector: V) -> (V, V) {
        let i = if Radix::<M>::WRAPS { 0 } else { i };
        let raised = vector + Self::offsets(i);
        let excess = match Self::widths(i) {
            widths @ [_, 32] => raised.shr(widths).low_bits([32, 0]),
            widths => raised.shr(widths),
        };
        (raised.low_bits(Self::widths(i)) - Self::offsets(i), excess)
    }
}

limbwise_sums!(Lanes4, Vector32);

impl<M: Modulus, V: Vector32, const H: usize> Field for Lanes4<M, V, H> {
    type Mask = V::Mask;

    #[inline(always)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        V::outlined(body)
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::splat([[0; 2]; H])
    }

    #[inline(always)]
    fn one() -> Self {
        Self::splat(const { to_lane_limbs(&Residue::<M>::ONE) })
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        self.product(Some(other))
    }

    #[inline(always)]
    fn square(&self) -> Self {
        self.product(None)
    }

    /// With more limbs, a third kind of product would overflow the micro-op cache.
    #[inline(always)]
    fn mul_sub_product(&self, other: &Self, [c, d]: [&Self; 2]) -> Self {
        if const { H > 5 } {
            (self.mul(other) - c.mul(d)).carry::<4>()
        } else {
            V::outlined(
                #[inline(always)]
                || Products::<M, V, H, 2, false>([[self, other], [c, &(Self::zero() - *d)]]).sum(),
            )
        }
    }

    #[inline(always)]
    fn mul_sub_square(&self, other: &Self, c: &Self) -> Self {
        if const { H > 5 } {
            (self.mul(other) - c.square()).carry::<4>()
        } else {
            self.mul_sub_product(other, [c, c])
        }
    }

    /// Halves weight w to w/2 + 1: ⌊v/2⌋, and (m + 1)/2 more if v is odd.
    #[inline(always)]
    fn half(self) -> Self {
        let half = const { centred::<M, H>(Residue::<M>::HALF.to_plain().as_int()) };
        let odd = self.0[0].low_bits([1, 0]).equals(V::splat([1, 0]));
        Self::from_fn(
            #[inline(always)]
            |i| {
                let above = match self.0.get(i + 1) {
                    Some(next) => next.low_bits([1, 1]),
                    None => self.0[0].swap().low_bits([1, 0]),
                };
                let floor = self.0[i].shr([1, 1]) + above.shl([Radix::<M>::BITS - 1; 2]);
                floor + V::select(odd, V::splat(half[i]), V::splat([0; 2]))
            },
        )
    }

    #[inline(always)]
    fn neg_if(self, mask: V::Mask) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i| self.0[i].neg_if(mask),
        )
    }

    #[inline(always)]
    fn weak_reduce<const K: u8>(self) -> Self {
        self
    }

    #[inline(always)]
    fn carry<const LOAD: usize>(self) -> Self {
        let mut carried = self;
        Self::carry_each::<LOAD, false>(
            #[inline(always)]
            |i| self.0[i],
            #[inline(always)]
            |i, vector| carried.0[i] = vector,
        );
        carried
    }

    #[inline(always)]
    fn is_zero(self) -> V::Mask {
        let mut bits = self.0[0];
        unrolled_in_lanes!(i in H - 1, { bits = bits.or(self.0[i + 1]) });
        bits.equals(V::splat([0; 2]))
    }

    #[inline(always)]
    fn select(mask: V::Mask, if_true: Self, if_false: Self) -> Self {
        Self::from_fn(
            #[inline(always)]
            |i| V::select(mask, if_true.0[i], if_false.0[i]),
        )
    }
}
