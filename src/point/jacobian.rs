//! Jacobian doubling and addition, for every curve and back end.
//!
//! Coordinates are settled, in the sense of [`Field`]: x and y are at most 6p, and z is below 2p.

use super::affine::{Affine, CoZSum};
use crate::arch::{Kernel, Modulus};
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

    /// Doubles `times` times, in 4 multiplications and 4 squarings each. Right for every point.
    ///
    /// This is Bernstein's dbl-2001-b scaled by λ = ½, which trades its factors of 2, 3, 4 and 8
    /// for one halving. It multiplies z by y.
    #[inline(always)]
    pub fn double(&self, times: usize) -> Self {
        F::outlined(
            #[inline(always)]
            || {
                let Self {
                    mut x,
                    mut y,
                    mut z,
                } = *self;
                for _ in 0..times {
                    let delta = z.unsettled_square();
                    let gamma = y.square();
                    z = y.times(&z);
                    let third = (x - delta)
                        .settle::<2>()
                        .unsettled_times(&(x + delta).settle::<0>());
                    let beta = x.unsettled_times(&gamma);
                    let alpha = (third + third.half()).settle::<0>();
                    let gamma_squared = gamma.unsettled_square();
                    x = (alpha.unsettled_square() - beta - beta).settle::<3>();
                    y = (alpha.unsettled_times(&(beta - x).settle::<5>()) - gamma_squared)
                        .settle::<2>();
                }
                Self { x, y, z }
            },
        )
    }

    /// Mixed addition in 8 multiplications and 3 squarings.
    ///
    /// Wrong if `self` is the identity. Equal points give zero for x, y and z.
    #[inline(always)]
    fn add_affine_unchecked(&self, other: &Affine<F>) -> Self {
        F::outlined(
            #[inline(always)]
            || {
                let CoZSum { sum, ratios, .. } = self.xy().add_co_z(&other.scale(&self.z));
                sum.with_z(self.z.times(&ratios[0]))
            },
        )
    }

    /// Mixed addition, in one multiplication more unless `DISTINCT`. Wrong if `self` is the identity.
    ///
    /// If both points' true z are these times a factor, `factor` must give it.
    #[inline(always)]
    fn add_finite<const DISTINCT: bool>(&self, other: &Affine<F>, factor: Option<&F>) -> Self {
        if DISTINCT {
            return self.add_affine_unchecked(other);
        }
        F::outlined(
            #[inline(always)]
            || {
                let mut zz = self.z.square();
                let other = other.scale_by_powers(&zz, &zz.times(&self.z));
                if let Some(factor) = factor {
                    zz = zz.times(&factor.square());
                }
                let CoZSum { sum, ratios, .. } = self.xy().add_any_co_z(&other, &zz);
                sum.with_z(self.z.times(&ratios[0]))
            },
        )
    }

    /// `sum`, unless either point is the identity.
    #[inline(always)]
    fn or_identities(&self, other: &Self, other_is_identity: F::Mask, sum: &Self) -> Self {
        Self::select(
            other_is_identity,
            self,
            &Self::select(self.is_identity(), other, sum),
        )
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
                sum.z = sum.z.times(&other.z);
                self.or_identities(other, other.is_identity(), &sum)
            },
        )
    }

    /// Adds `other`, or nothing if `skip`. `DISTINCT` is as for [`add`](Self::add).
    #[inline(always)]
    pub fn add_affine<const DISTINCT: bool>(&self, other: &Affine<F>, skip: F::Mask) -> Self {
        let sum = self.add_finite::<DISTINCT>(other, None);
        self.or_identities(&other.with_z(F::one()), skip, &sum)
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
        let sum = self.add_affine_unchecked(other);
        if sum.is_identity().to_bool_vartime() && sum.x.vanishes().to_bool_vartime() {
            self.double(1)
        } else {
            sum
        }
    }

    pub fn equals(&self, other: &Self) -> crate::arch::Mask {
        let (a, b) = (self.xy().scale(&other.z), other.xy().scale(&self.z));
        let (a_is_identity, b_is_identity) = (self.is_identity(), other.is_identity());
        !(a_is_identity ^ b_is_identity) & (a_is_identity | a.x.equals(b.x) & a.y.equals(b.y))
    }
}
