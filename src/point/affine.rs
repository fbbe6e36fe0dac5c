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
    /// The first point again, with the sum's z.
    pub first: Affine<F>,
    /// The sum's z over the points' z, then its square and its cube.
    pub ratios: [F; 3],
}

impl<F: Field> Affine<F> {
    #[inline(always)]
    pub fn neg(&self) -> Self {
        Self {
            x: self.x,
            // The multiple of p is a constant, so this takes one carry chain.
            y: (F::zero().settle::<6>() - self.y).settle::<0>(),
        }
    }

    #[inline(always)]
    pub fn neg_if(&self, mask: F::Mask) -> Self {
        Self {
            x: self.x,
            y: F::select(mask, self.neg().y, self.y),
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

    /// Meloni's addition of points that share a z, in 4 multiplications and 2 squarings. Every
    /// other addition scales its points to a shared z and ends here.
    ///
    /// Opposite points rightly give a ratio of zero. Wrong for equal points and for the identity.
    #[inline(always)]
    pub(super) fn add_co_z(&self, other: &Self) -> CoZSum<F> {
        let (h, r) = self.run_and_rise(other);
        self.along(h, r, None)
    }

    /// As [`add_co_z`](Self::add_co_z), but right for equal points too, given the square of their z.
    /// They take the tangent's slope, 3(x² − z⁴)/2y, in place of the chord's.
    #[inline(always)]
    pub(super) fn add_any_co_z(&self, other: &Self, zz: &F) -> CoZSum<F> {
        let (h, r) = self.run_and_rise(other);
        let same = h.vanishes() & r.vanishes();
        let third = (self.x - *zz)
            .settle::<2>()
            .times(&(self.x + *zz).settle::<0>());
        let h = F::select(same, (self.y + self.y).settle::<0>(), h);
        let r = F::select(same, (third + third + third).settle::<0>(), r);
        self.along(h, r, Some(same))
    }

    #[inline(always)]
    fn run_and_rise(&self, other: &Self) -> (F, F) {
        (
            (other.x - self.x).settle::<6>(),
            (other.y - self.y).settle::<6>(),
        )
    }

    /// The sum with the other point on the line of slope r/h. That point's x is greater by h, unless
    /// the line is a `tangent`.
    #[inline(always)]
    fn along(&self, h: F, r: F, tangent: Option<F::Mask>) -> CoZSum<F> {
        let (hh, rr) = (h.square(), r.unsettled_square());
        let (v, hhh) = (self.x.times(&hh), h.times(&hh));
        let first = Self {
            x: v,
            y: self.y.times(&hhh),
        };
        let gap = match tangent {
            Some(tangent) => F::select(tangent, F::zero(), hhh),
            None => hhh,
        };
        let x = (rr - v - v - gap).settle::<4>();
        let y = (r.unsettled_times(&(v - x).settle::<6>()) - first.y).settle::<2>();
        CoZSum {
            sum: Self { x, y },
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
