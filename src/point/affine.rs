//! Points as x and y alone, and the addition of two that share a z. The bounds are those of
//! [`Jacobian`].

use super::Jacobian;
use crate::arch::Kernel;
use crate::bigint::Modulus;
use crate::field::{Field, Single};

/// A point other than the identity, or the x and y of a point whose z is kept elsewhere.
#[derive(Clone, Copy)]
pub struct Affine<F> {
    pub x: F,
    pub y: F,
}

/// The slope dy/dx of a line. Both parts are weakly reduced.
pub struct Slope<F> {
    pub dx: F,
    pub dy: F,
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
        self.scale_by_powers(&square, &square.mul(lambda))
    }

    /// As [`scale`](Self::scale), given λ² and λ³.
    #[inline(always)]
    pub(super) fn scale_by_powers(&self, square: &F, cube: &F) -> Self {
        Self {
            x: self.x.mul(square),
            y: self.y.mul(cube),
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
    pub fn each_ref(&self) -> Affine<&F> {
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
        self.add_with_slope::<KEEP_FIRST>(self.chord(other), None)
    }

    /// As [`add_co_z`](Self::add_co_z), but right for equal points too, given the square of their z.
    #[inline(always)]
    pub(super) fn add_any_co_z(&self, other: &Affine<F>, zz: &F) -> CoZSum<F> {
        let chord = self.chord(other);
        let same = chord.dx.is_congruent_to_zero() & chord.dy.is_congruent_to_zero();
        let tangent = self.tangent(zz);
        let slope = Slope {
            dx: F::select(same, tangent.dx, chord.dx),
            dy: F::select(same, tangent.dy, chord.dy),
        };
        self.add_with_slope::<false>(slope, Some(same))
    }

    /// The slope of the line to `other`.
    #[inline(always)]
    pub fn chord(&self, other: &Affine<F>) -> Slope<F> {
        Slope {
            dx: (other.x - *self.x).weak_reduce::<6>().carry::<25>(),
            dy: (other.y - *self.y).weak_reduce::<6>().carry::<9>(),
        }
    }

    /// The curve's own slope, 3(x² − z⁴)/2y, given z².
    #[inline(always)]
    pub fn tangent(&self, zz: &F) -> Slope<F> {
        let third = (*self.x - *zz)
            .weak_reduce::<2>()
            .carry::<4>()
            .mul(&(*self.x + *zz).weak_reduce::<0>());
        Slope {
            dx: (*self.y + *self.y).weak_reduce::<0>().carry::<16>(),
            dy: (third + third + third).weak_reduce::<0>().carry::<9>(),
        }
    }

    /// The sum with the second point of a chord or, where `tangent` is set, with `self`. The slope's
    /// denominator goes into z.
    #[inline(always)]
    fn add_with_slope<const KEEP_FIRST: bool>(
        &self,
        Slope { dx: h, dy: r }: Slope<F>,
        tangent: Option<F::Mask>,
    ) -> CoZSum<F> {
        let (hh, rr) = (h.square(), r.square_lazy());
        let (v, hhh) = (self.x.mul(&hh), h.mul(&hh));
        // The second point's scaled x, less the first's.
        let gap = match tangent {
            Some(tangent) => F::select(tangent, F::zero(), hhh),
            None => hhh,
        };
        let x = (rr - v - v - gap).weak_reduce::<4>().carry::<17>();
        let x_difference = (v - x).weak_reduce::<6>();
        let (y, first) = if KEEP_FIRST {
            let first = Affine {
                x: v,
                y: self.y.mul(&hhh),
            };
            (
                (r.mul_lazy(&x_difference) - first.y)
                    .weak_reduce::<2>()
                    .carry::<4>(),
                Some(first),
            )
        } else {
            (r.mul_sub_product(&x_difference, [self.y, &hhh]), None)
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
