//! Points as x and y alone, and the addition of two that share a z. The bounds are those of
//! [`Jacobian`].

use super::Jacobian;
use crate::arch::{Kernel, Modulus};
use crate::field::{Field, Single};

/// A point other than the identity, or the x and y of a point whose z is kept elsewhere.
#[derive(Clone, Copy)]
pub struct Affine<F> {
    pub x: F,
    pub y: F,
}

/// The sum of two points that share a z.
pub(super) struct CoZSum<F> {
    pub sum: Affine<F>,
    /// The first point again, with the sum's z, if `KEEP_FIRST` asked for it.
    pub first: Option<Affine<F>>,
    /// The sum's z over the points' z, then its square and its cube.
    pub ratios: [F; 3],
}

impl<F: Field> Affine<F> {
    #[inline(always)]
    pub fn neg(&self) -> Self {
        Self {
            x: self.x,
            y: self.y.neg(),
        }
    }

    #[inline(always)]
    pub fn neg_if(&self, mask: F::Mask) -> Self {
        Self {
            x: self.x,
            y: self.y.neg_if(mask),
        }
    }

    /// (x·λ², y·λ³): the same point once z is multiplied by λ. Ensures products.
    #[inline(always)]
    pub fn scale(&self, lambda: &F) -> Self {
        let square = lambda.square();
        self.scale_by_powers(&square, &square.times(lambda))
    }

    /// As [`scale`](Self::scale), given λ² and λ³.
    #[inline(always)]
    pub(super) fn scale_by_powers(&self, square: &F, cube: &F) -> Self {
        Self {
            x: self.x.times(square),
            y: self.y.times(cube),
        }
    }

    #[inline(always)]
    pub fn with_z(&self, z: F) -> Jacobian<F> {
        Jacobian {
            x: self.x,
            y: self.y,
            z,
        }
    }

    #[inline(always)]
    pub(super) fn each_ref(&self) -> Affine<&F> {
        Affine {
            x: &self.x,
            y: &self.y,
        }
    }
}

/// By reference, as the first point may be part of a Jacobian one, and a copy of it is not free.
impl<F: Field> Affine<&F> {
    /// Meloni's addition of points that share a z, in 4 multiplications and 2 squarings. Every
    /// other addition scales its points to a shared z and ends here.
    ///
    /// Opposite points rightly give a ratio of zero. Wrong for equal points and for the identity.
    #[inline(always)]
    pub(super) fn add_co_z<const KEEP_FIRST: bool>(&self, other: &Affine<F>) -> CoZSum<F> {
        let (h, r) = self.run_and_rise(other);
        self.along::<KEEP_FIRST>(h, r, None)
    }

    /// As [`add_co_z`](Self::add_co_z), but right for equal points too, given the square of their z.
    /// They take the tangent's slope, 3(x² − z⁴)/2y, in place of the chord's.
    #[inline(always)]
    pub(super) fn add_any_co_z(&self, other: &Affine<F>, zz: &F) -> CoZSum<F> {
        let (h, r) = self.run_and_rise(other);
        let same = h.vanishes() & r.vanishes();
        let third = (*self.x - *zz)
            .settle::<2>()
            .tighten::<4>()
            .times(&(*self.x + *zz).settle::<0>());
        let h = F::select(same, (*self.y + *self.y).settle::<0>().tighten::<16>(), h);
        let r = F::select(
            same,
            (third + third + third).settle::<0>().tighten::<9>(),
            r,
        );
        self.along::<false>(h, r, Some(same))
    }

    #[inline(always)]
    fn run_and_rise(&self, other: &Affine<F>) -> (F, F) {
        (
            (other.x - *self.x).settle::<6>().tighten::<25>(),
            (other.y - *self.y).settle::<6>().tighten::<9>(),
        )
    }

    /// The sum with the other point on the line of slope r/h. That point's x is greater by h, unless
    /// the line is a `tangent`.
    #[inline(always)]
    fn along<const KEEP_FIRST: bool>(&self, h: F, r: F, tangent: Option<F::Mask>) -> CoZSum<F> {
        let (hh, rr) = (h.square(), r.unsettled_square());
        let (v, hhh) = (self.x.times(&hh), h.times(&hh));
        let gap = match tangent {
            Some(tangent) => F::select(tangent, F::zero(), hhh),
            None => hhh,
        };
        let x = (rr - v - v - gap).settle::<4>().tighten::<17>();
        let fall = (v - x).settle::<6>();
        let (y, first) = if KEEP_FIRST {
            let first = Affine {
                x: v,
                y: self.y.times(&hhh),
            };
            (
                (r.unsettled_times(&fall) - first.y)
                    .settle::<2>()
                    .tighten::<4>(),
                Some(first),
            )
        } else {
            (r.times_less_product(&fall, [self.y, &hhh]), None)
        };
        CoZSum {
            sum: Affine { x, y },
            first,
            ratios: [h, hh, hhh],
        }
    }
}

impl<M: Modulus, K: Kernel> Affine<Single<M, K>> {
    /// The same point on another kernel.
    #[inline(always)]
    pub const fn on<Other: Kernel>(&self) -> Affine<Single<M, Other>> {
        Affine {
            x: self.x.on(),
            y: self.y.on(),
        }
    }
}

/// `a` if `first`, or else `b` if `second`, or else `c`.
#[inline(always)]
pub(super) fn choose<F: Field>(first: F::Mask, a: F, second: F::Mask, b: F, c: F) -> F {
    F::select(first | second, F::select(first, a, b), c)
}
