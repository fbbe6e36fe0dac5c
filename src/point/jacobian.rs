//! Jacobian doubling and addition, for every curve and back end.
//!
//! Coordinates are weakly reduced, in the sense of [`Field`]: x and y are at most 6p, and z is
//! below 2p. With signed limbs, x is carried for a load of 17 and y for one of 4, and z is a product.

use super::affine::{Affine, CoZSum, choose};
use crate::arch::Kernel;
use crate::bigint::Modulus;
use crate::field::{Field, Single};

/// The point (x/z², y/z³), or the identity if z is zero.
#[derive(Clone, Copy)]
pub struct Jacobian<F> {
    pub x: F,
    pub y: F,
    pub z: F,
}

impl<F: Field> Jacobian<F> {
    #[inline(always)]
    pub fn identity() -> Self {
        Self {
            x: F::zero(),
            y: F::zero(),
            z: F::zero(),
        }
    }

    #[inline(always)]
    pub fn is_identity(&self) -> F::Mask {
        self.z.is_zero()
    }

    #[inline(always)]
    pub fn xy(&self) -> Affine<F> {
        Affine {
            x: self.x,
            y: self.y,
        }
    }

    #[inline(always)]
    pub fn select(mask: F::Mask, if_true: &Self, if_false: &Self) -> Self {
        Self {
            x: F::select(mask, if_true.x, if_false.x),
            y: F::select(mask, if_true.y, if_false.y),
            z: F::select(mask, if_true.z, if_false.z),
        }
    }

    /// Doubles `count` times, in 4 multiplications and 4 squarings each. Right for every point.
    ///
    /// This is Bernstein's dbl-2001-b scaled by λ = ½, which trades its factors of 2, 3, 4 and 8
    /// for one halving. It multiplies z by y.
    #[inline(always)]
    pub fn double_in_place(&mut self, count: usize) {
        F::outlined(
            #[inline(always)]
            || double(self, count),
        );

        #[inline(always)]
        fn double<F: Field>(Jacobian { x, y, z }: &mut Jacobian<F>, count: usize) {
            for _ in 0..count {
                let delta = z.square_lazy();
                let gamma = y.square();
                // This carry changes nothing. It copies vector by vector, where P-521 would call `memcpy`.
                *z = y.mul(z).carry::<1>();
                let third = (*x - delta)
                    .weak_reduce::<2>()
                    .carry::<4>()
                    .mul_lazy(&(*x + delta).weak_reduce::<0>());
                let beta = x.mul_lazy(&gamma);
                let alpha = (third + third.half()).weak_reduce::<0>().carry::<7>();
                *x = (alpha.square_lazy() - beta - beta)
                    .weak_reduce::<3>()
                    .carry::<10>();
                *y = alpha.mul_sub_square(&(beta - *x).weak_reduce::<5>(), &gamma);
            }
        }
    }

    #[inline(always)]
    pub fn double(&self, count: usize) -> Self {
        let mut doubled = *self;
        doubled.double_in_place(count);
        doubled
    }

    /// Mixed addition in 8 multiplications and 3 squarings, or one multiplication more unless
    /// `DISTINCT`. Wrong if `self` is the identity. If `DISTINCT`, equal points give zero for x, y and z.
    ///
    /// If the caller has scaled both points, so that their true z are `factor` times these, the
    /// tangent needs that factor.
    #[inline(always)]
    fn mixed_sum<const DISTINCT: bool>(&self, other: &Affine<F>, factor: Option<&F>) -> Self {
        let zz = self.z.square();
        let other = other.scale_by_powers(&zz, &zz.mul(&self.z));
        let first = Affine {
            x: &self.x,
            y: &self.y,
        };
        let CoZSum { sum, ratios, .. } = match factor {
            _ if DISTINCT => first.add_co_z::<false>(&other),
            Some(factor) => first.add_any_co_z(&other, &zz.mul(&factor.square())),
            None => first.add_any_co_z(&other, &zz),
        };
        sum.with_z(self.z.mul(&ratios[0]))
    }

    /// The same in a function of its own.
    #[inline(always)]
    fn add_finite<const DISTINCT: bool>(&self, other: &Affine<F>, factor: Option<&F>) -> Self {
        F::outlined(
            #[inline(always)]
            || self.mixed_sum::<DISTINCT>(other, if DISTINCT { None } else { factor }),
        )
    }

    /// Sets `self` to `sum` or, if either point is the identity, to the other one.
    #[inline(always)]
    fn set_sum(&mut self, (x, y, z): (&F, &F, &F), other_is_identity: F::Mask, sum: &Self) {
        let is_identity = self.is_identity();
        self.x = choose(other_is_identity, self.x, is_identity, *x, sum.x);
        self.y = choose(other_is_identity, self.y, is_identity, *y, sum.y);
        self.z = choose(other_is_identity, self.z, is_identity, *z, sum.z);
    }

    /// Adds any point, in 12 multiplications and 4 squarings if `DISTINCT`, which promises that the
    /// points differ or are both the identity.
    #[inline(always)]
    pub fn add<const DISTINCT: bool>(&self, other: &Self) -> Self {
        F::outlined(
            #[inline(always)]
            || {
                // Scaled by the other's z, `self` meets the other's x and y as an affine point.
                let scaled = self.xy().scale(&other.z).with_z(self.z);
                let mut sum = scaled.add_finite::<DISTINCT>(&other.xy(), Some(&other.z));
                sum.z = sum.z.mul(&other.z);
                let mut result = *self;
                result.set_sum((&other.x, &other.y, &other.z), other.is_identity(), &sum);
                result
            },
        )
    }

    /// Adds `other`, or nothing if `skip`. `DISTINCT` is as for [`add`](Self::add).
    #[inline(always)]
    pub fn add_affine<const DISTINCT: bool>(&mut self, other: &Affine<F>, skip: F::Mask) {
        F::outlined(
            #[inline(always)]
            || {
                // Inlined for lanes, whose points are slow to return. Words call it, for smaller code.
                let sum = if const { size_of::<F>() > 128 } {
                    self.mixed_sum::<DISTINCT>(other, None)
                } else {
                    self.add_finite::<DISTINCT>(other, None)
                };
                self.set_sum((&other.x, &other.y, &F::one()), skip, &sum);
            },
        );
    }
}

impl<M: Modulus, K: Kernel> Jacobian<Single<M, K>> {
    /// The same point on another kernel.
    #[inline(always)]
    pub const fn on<Other: Kernel>(&self) -> Jacobian<Single<M, Other>> {
        Jacobian {
            x: self.x.on(),
            y: self.y.on(),
            z: self.z.on(),
        }
    }

    /// Adds any affine point to any point.
    #[inline]
    pub fn add_affine_vartime(&self, other: &Affine<Single<M, K>>) -> Self {
        if self.is_identity().to_bool_vartime() {
            return other.with_z(Single::one());
        }
        let sum = self.add_finite::<true>(other, None);
        if sum.is_identity().to_bool_vartime() && sum.x.is_congruent_to_zero().to_bool_vartime() {
            self.double(1)
        } else {
            sum
        }
    }

    pub fn equals(&self, other: &Self) -> crate::bigint::Mask {
        let (a, b) = (self.xy().scale(&other.z), other.xy().scale(&self.z));
        let (a_is_identity, b_is_identity) = (self.is_identity(), other.is_identity());
        !(a_is_identity ^ b_is_identity) & (a_is_identity | a.x.equals(b.x) & a.y.equals(b.y))
    }
}
