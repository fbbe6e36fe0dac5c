//! Points in the form for arithmetic: their addition, and the group traits.

use super::{AffinePoint, NistCurve, Scalar, to_choice, to_mask};
use crate::ops::scrub::{FixedBase, Inversion, scrubbed};
use crate::point::{Curve, Jacobian, Normalized, Point};
#[cfg(feature = "alloc")]
use alloc::{vec, vec::Vec};
use core::ops::{Add, AddAssign, Sub, SubAssign};
use core::{fmt, slice};
use elliptic_curve::array::{Array, ArraySize};
use elliptic_curve::group::cofactor::CofactorGroup;
use elliptic_curve::group::prime::{PrimeCurve, PrimeGroup};
use elliptic_curve::ops::Double;
use elliptic_curve::point::NonIdentity;
use elliptic_curve::{BatchNormalize, CurveGroup, Error, Generate, Group, PublicKey};
use rand_core::{TryCryptoRng, TryRng};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

/// A point on the curve `C` in Jacobian coordinates, or the identity.
///
/// This is the form for arithmetic. Addition takes constant time and is right for every pair.
#[derive(Clone, Copy)]
pub struct ProjectivePoint<C: Curve>(pub(crate) Point<C>);

impl<C: NistCurve> ProjectivePoint<C> {
    /// The point at infinity.
    pub const IDENTITY: Self = Self(Normalized::<C>::IDENTITY.to_point());
    /// The curve's base point.
    pub const GENERATOR: Self = Self(Normalized::<C>::GENERATOR.to_point());

    #[cfg(feature = "map-to-curve")]
    pub(crate) fn map_to_curve(u: &super::FieldElement<C>) -> Self {
        Self(C::map_to_curve(&u.0))
    }

    /// Converts to affine coordinates, at the cost of an inversion.
    #[must_use]
    pub fn to_affine(&self) -> AffinePoint<C> {
        scrubbed::<C, Inversion, _>(|| self.unscrubbed_to_affine())
    }

    #[inline(always)]
    pub(super) fn unscrubbed_to_affine(&self) -> AffinePoint<C> {
        let mut affine = AffinePoint::IDENTITY;
        C::normalize(slice::from_ref(self), slice::from_mut(&mut affine));
        affine
    }

    /// `-self`.
    #[must_use]
    #[inline]
    pub fn neg(&self) -> Self {
        let mut negated = *self;
        negated.0.y = self.0.xy().neg().y;
        negated
    }

    /// `self + other`.
    #[must_use]
    pub fn add(&self, other: &Self) -> Self {
        Self(C::add_points(&self.0, &other.0))
    }

    /// `self - other`.
    #[must_use]
    pub fn sub(&self, other: &Self) -> Self {
        self.add(&other.neg())
    }
}

operator!([C: NistCurve] ProjectivePoint<C>, ProjectivePoint<C> => ProjectivePoint<C>,
    Add add, AddAssign add_assign, |p, q| ProjectivePoint::add(p, q));
operator!([C: NistCurve] ProjectivePoint<C>, ProjectivePoint<C> => ProjectivePoint<C>,
    Sub sub, SubAssign sub_assign, |p, q| ProjectivePoint::sub(p, q));
operator!([C: NistCurve] ProjectivePoint<C>, AffinePoint<C> => ProjectivePoint<C>,
    Add add, AddAssign add_assign, |p, q| ProjectivePoint(C::add_affine(&p.0, &q.0)));
operator!([C: NistCurve] ProjectivePoint<C>, AffinePoint<C> => ProjectivePoint<C>,
    Sub sub, SubAssign sub_assign, |p, q| p + -q);
fold!([C: NistCurve] ProjectivePoint<C>, Sum sum, Self::IDENTITY, +);
value_traits!([C: NistCurve] ProjectivePoint<C>, default Self::IDENTITY, neg |p| ProjectivePoint::neg(p));

impl<C: NistCurve> Group for ProjectivePoint<C> {
    type Scalar = Scalar<C>;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        AffinePoint::try_random(rng).map(Self::from)
    }

    fn identity() -> Self {
        Self::IDENTITY
    }

    fn generator() -> Self {
        Self::GENERATOR
    }

    fn is_identity(&self) -> Choice {
        to_choice(self.0.is_identity())
    }

    fn double(&self) -> Self {
        Self(C::double(&self.0))
    }

    fn mul_by_generator(scalar: &Scalar<C>) -> Self {
        scrubbed::<C, FixedBase, _>(|| Self(C::mul_generator(&scalar.0)))
    }
}

impl<C: NistCurve> Double for ProjectivePoint<C> {
    fn double(&self) -> Self {
        Group::double(self)
    }
}

impl<C: NistCurve> CurveGroup for ProjectivePoint<C> {
    type Affine = AffinePoint<C>;

    fn batch_normalize(points: &[Self], affine: &mut [AffinePoint<C>]) {
        assert_eq!(
            points.len(),
            affine.len(),
            "one output is needed for each point"
        );
        normalized(points, || affine);
    }

    fn to_affine(&self) -> AffinePoint<C> {
        self.to_affine()
    }
}

impl<C: NistCurve> PrimeGroup for ProjectivePoint<C> {}

impl<C: NistCurve> PrimeCurve for ProjectivePoint<C> {}

impl<C: NistCurve> CofactorGroup for ProjectivePoint<C> {
    type Subgroup = Self;

    fn clear_cofactor(&self) -> Self {
        *self
    }

    fn into_subgroup(self) -> CtOption<Self> {
        CtOption::new(self, Choice::from(1))
    }

    fn is_torsion_free(&self) -> Choice {
        Choice::from(1)
    }
}

/// Fills and returns what `places` gives, which has a place for each point.
#[inline(always)]
fn normalized<C: NistCurve, T: AsMut<[AffinePoint<C>]>>(
    points: &[ProjectivePoint<C>],
    places: impl FnOnce() -> T,
) -> T {
    scrubbed::<C, Inversion, _>(|| {
        let mut affine = places();
        C::normalize(points, affine.as_mut());
        affine
    })
}

impl<C: NistCurve, const N: usize> BatchNormalize<[Self; N]> for ProjectivePoint<C> {
    type Output = [AffinePoint<C>; N];

    fn batch_normalize(points: &[Self; N]) -> Self::Output {
        normalized(points, || [AffinePoint::IDENTITY; N])
    }
}

impl<C: NistCurve, N: ArraySize> BatchNormalize<Array<Self, N>> for ProjectivePoint<C> {
    type Output = Array<AffinePoint<C>, N>;

    fn batch_normalize(points: &Array<Self, N>) -> Self::Output {
        normalized(points, Array::default)
    }
}

#[cfg(feature = "alloc")]
impl<C: NistCurve> BatchNormalize<[Self]> for ProjectivePoint<C> {
    type Output = Vec<AffinePoint<C>>;

    fn batch_normalize(points: &[Self]) -> Self::Output {
        normalized(points, || vec![AffinePoint::IDENTITY; points.len()])
    }
}

impl<C: NistCurve> Generate for ProjectivePoint<C> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::try_random(rng)
    }
}

impl<C: NistCurve> ConditionallySelectable for ProjectivePoint<C> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(Jacobian::select(to_mask(choice), &b.0, &a.0))
    }
}

impl<C: NistCurve> ConstantTimeEq for ProjectivePoint<C> {
    fn ct_eq(&self, other: &Self) -> Choice {
        to_choice(C::equals(&self.0, &other.0))
    }
}

/// Shows the affine point: z would tell something of the scalar that made it.
impl<C: NistCurve> fmt::Debug for ProjectivePoint<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ProjectivePoint")
            .field(&self.to_affine())
            .finish()
    }
}

conversion!([C: NistCurve] AffinePoint<C> => ProjectivePoint<C>, |point| Self(point.0.to_point()));
conversion!([C: NistCurve] PublicKey<C> => ProjectivePoint<C>, |key| key.as_affine().into());
conversion!([C: NistCurve] NonIdentity<ProjectivePoint<C>> => ProjectivePoint<C>, |point| point.to_point());
fallible_conversion!([C: NistCurve] ProjectivePoint<C> => PublicKey<C>,
    |point| Self::from_affine(point.to_affine()));
fallible_conversion!([C: NistCurve] ProjectivePoint<C> => NonIdentity<ProjectivePoint<C>>,
    |point| Self::new(*point).into_option().ok_or(Error));
