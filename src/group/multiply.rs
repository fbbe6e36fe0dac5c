//! Multiplying the public points by scalars, in every form that the traits ask for.

use super::{AffinePoint, NistCurve, ProjectivePoint, Scalar};
use crate::ops::scrub::{Sum, VariableBase, scrubbed};
use core::borrow::Borrow;
use core::ops::{Mul, MulAssign};
use elliptic_curve::ops::{LinearCombination, MulByGeneratorVartime, MulVartime};

/// A term of a linear combination.
type Term<C> = (ProjectivePoint<C>, Scalar<C>);

impl<C: NistCurve> ProjectivePoint<C> {
    /// `self * scalar`, in constant time.
    #[must_use]
    pub fn mul(&self, scalar: &Scalar<C>) -> Self {
        scrubbed::<C, VariableBase, _>(|| Self(C::mul_point(&self.0, &scalar.0)))
    }

    /// `self * scalar`, for a public point and a public scalar.
    #[must_use]
    pub fn mul_vartime(&self, scalar: &Scalar<C>) -> Self {
        Self(C::mul_point_vartime(&self.0, &scalar.0))
    }
}

/// For callers that scrub the stack themselves.
#[cfg(all(feature = "alloc", feature = "ecdsa"))]
impl<C: NistCurve> AffinePoint<C> {
    pub(crate) fn unscrubbed_mul_by_generator(scalar: &Scalar<C>) -> Self {
        ProjectivePoint(C::mul_generator(&scalar.0)).unscrubbed_to_affine()
    }

    #[cfg(feature = "keys")]
    pub(crate) fn unscrubbed_mul(&self, scalar: &Scalar<C>) -> Self {
        ProjectivePoint(C::mul_point(&self.0.to_point(), &scalar.0)).unscrubbed_to_affine()
    }
}

/// Implements point · scalar and scalar · point, for a point or a reference to one.
macro_rules! products {
    ($($point:ty => $projective:expr;)*) => {$(
        products!(@one [S: Borrow<Scalar<C>>] $point, S, |point, k| ($projective(point), k.borrow()));
        products!(@one [] Scalar<C>, $point, |k, point| ($projective(point), &k));
        products!(@one [] &Scalar<C>, $point, |k, point| ($projective(point), k));
    )*};
    (@one [$($generics:tt)*] $left:ty, $right:ty, |$a:ident, $b:ident| ($point:expr, $scalar:expr)) => {
        impl<C: NistCurve, $($generics)*> Mul<$right> for $left {
            type Output = ProjectivePoint<C>;

            fn mul(self, $b: $right) -> ProjectivePoint<C> {
                let $a = self;
                ProjectivePoint::mul(&$point, $scalar)
            }
        }

        impl<C: NistCurve, $($generics)*> MulVartime<$right> for $left {
            fn mul_vartime(self, $b: $right) -> ProjectivePoint<C> {
                let $a = self;
                ProjectivePoint::mul_vartime(&$point, $scalar)
            }
        }
    };
}

products! {
    AffinePoint<C> => ProjectivePoint::from;
    &AffinePoint<C> => ProjectivePoint::from;
    ProjectivePoint<C> => core::convert::identity;
    &ProjectivePoint<C> => Clone::clone;
}

impl<C: NistCurve, S: Borrow<Scalar<C>>> MulAssign<S> for ProjectivePoint<C> {
    fn mul_assign(&mut self, scalar: S) {
        *self = *self * scalar;
    }
}

impl<C: NistCurve> MulByGeneratorVartime for ProjectivePoint<C> {
    fn mul_by_generator_vartime(scalar: &Scalar<C>) -> Self {
        Self(C::mul_generator_vartime(&scalar.0))
    }

    fn mul_by_generator_and_mul_add_vartime(g: &Scalar<C>, k: &Scalar<C>, point: &Self) -> Self {
        Self(C::add_generator_multiple_vartime(&g.0, &point.0, &k.0))
    }
}

impl<C: NistCurve> LinearCombination<[Term<C>]> for ProjectivePoint<C> {
    fn lincomb(terms: &[Term<C>]) -> Self {
        scrubbed::<C, Sum, _>(|| Self(C::sum(terms)))
    }

    fn lincomb_vartime(terms: &[Term<C>]) -> Self {
        Self(C::sum_vartime(terms))
    }
}

impl<C: NistCurve, const N: usize> LinearCombination<[Term<C>; N]> for ProjectivePoint<C> {
    fn lincomb(terms: &[Term<C>; N]) -> Self {
        Self::lincomb(&terms[..])
    }

    fn lincomb_vartime(terms: &[Term<C>; N]) -> Self {
        Self::lincomb_vartime(&terms[..])
    }
}
