//! Coordinates for long sums of affine points: z² and z³ in place of z save a squaring a term.

use super::affine::{CoZSum, choose};
use super::{Affine, Jacobian};
use crate::field::Field;

/// The point (x/zz, y/zzz), or the identity if zz is zero. The bounds are those of [`Jacobian`].
#[derive(Clone, Copy)]
pub struct Xyzz<F> {
    pub xy: Affine<F>,
    pub zz: F,
    pub zzz: F,
}

impl<F: Field> Xyzz<F> {
    #[inline(always)]
    pub fn from_jacobian(point: &Jacobian<F>) -> Self {
        let zz = point.z.square();
        Self {
            xy: point.xy(),
            zz,
            zzz: zz.mul(&point.z),
        }
    }

    /// The Jacobian form whose z is `zz`.
    #[inline(always)]
    pub fn to_jacobian(self) -> Jacobian<F> {
        self.scale(&self.xy).with_z(self.zz)
    }

    /// Adds `other`, or nothing if `skip`, in 8 multiplications and 2 squarings.
    ///
    /// Wrong when both are the same point.
    #[inline(always)]
    pub fn add_affine(&mut self, other: &Affine<F>, skip: F::Mask) {
        F::outlined(
            #[inline(always)]
            || {
                let CoZSum { sum, ratios, .. } =
                    self.xy.each_ref().add_co_z::<false>(&self.scale(other));
                let (zz, zzz) = (self.zz.mul(&ratios[1]), self.zzz.mul(&ratios[2]));
                let first = self.zz.is_zero();
                self.xy.x = choose(skip, self.xy.x, first, other.x, sum.x);
                self.xy.y = choose(skip, self.xy.y, first, other.y, sum.y);
                self.zz = choose(skip, self.zz, first, F::one(), zz);
                self.zzz = choose(skip, self.zzz, first, F::one(), zzz);
            },
        );
    }

    #[inline(always)]
    fn scale(&self, point: &Affine<F>) -> Affine<F> {
        point.scale_by_powers(&self.zz, &self.zzz)
    }
}
