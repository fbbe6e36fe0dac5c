//! Points in affine coordinates.

use super::{Element, FieldElement, NistCurve, ProjectivePoint, Scalar, to_choice, to_mask};
use crate::bigint::{Int, Mask};
use crate::field::Residue;
use crate::point::{Affine, Base, Curve, Normalized};
use core::fmt;
use elliptic_curve::point::{AffineCoordinates, DecompressPoint, NonIdentity};
use elliptic_curve::{CurveAffine, Error, FieldBytes, Generate, PublicKey};
use rand_core::{TryCryptoRng, TryRng};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

/// A point on the curve `C` in affine coordinates, or the identity.
///
/// This is the form for encoding and storage. Every way to make one checks the curve's equation.
#[derive(Clone, Copy)]
pub struct AffinePoint<C: Curve>(pub(crate) Normalized<C>);

impl<C: NistCurve> AffinePoint<C> {
    /// The point at infinity.
    pub const IDENTITY: Self = Self(Normalized::IDENTITY);
    /// The curve's base point.
    pub const GENERATOR: Self = Self(Normalized::GENERATOR);

    /// Whether this is the point at infinity.
    #[must_use]
    pub fn is_identity(&self) -> Choice {
        to_choice(self.0.identity)
    }

    /// The point if it is `valid`. Otherwise none, with the identity inside.
    fn checked(xy: Affine<Residue<Base<C>>>, valid: Mask) -> CtOption<Self> {
        let (point, valid) = (
            Self(Normalized {
                xy,
                identity: Mask::FALSE,
            }),
            to_choice(valid),
        );
        CtOption::new(
            Self::conditional_select(&Self::IDENTITY, &point, valid),
            valid,
        )
    }

    /// A uniform point other than the identity, whose discrete logarithm nobody knows.
    pub(super) fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        loop {
            let (mut x, mut sign) = (FieldBytes::<C>::default(), [0]);
            rng.try_fill_bytes(&mut x)?;
            rng.try_fill_bytes(&mut sign)?;
            // Most candidates on P-521 are out of range; they are not worth a square root.
            if decode::<C>(&x).1.to_bool_vartime()
                && let Some(point) = Self::decompress(&x, Choice::from(sign[0] & 1)).into()
            {
                return Ok(point);
            }
        }
    }
}

/// A coordinate, and whether it was in range.
fn decode<C: NistCurve>(bytes: &FieldBytes<C>) -> (Residue<Base<C>>, Mask) {
    let (element, in_range) = FieldElement::<C>::from_int(&Int::from_be_bytes(bytes));
    (element.0, in_range)
}

value_traits!([C: NistCurve] AffinePoint<C>, default Self::IDENTITY,
    neg |point| AffinePoint(Normalized { xy: Affine { y: point.0.xy.y.neg(), ..point.0.xy }, ..point.0 }));

impl<C: NistCurve> AffineCoordinates for AffinePoint<C> {
    type FieldRepr = FieldBytes<C>;

    fn from_coordinates(x: &FieldBytes<C>, y: &FieldBytes<C>) -> CtOption<Self> {
        let ((x, x_in_range), (y, y_in_range)) = (decode::<C>(x), decode::<C>(y));
        let xy = Affine { x, y };
        Self::checked(xy, x_in_range & y_in_range & C::is_on_curve(&xy))
    }

    fn x(&self) -> FieldBytes<C> {
        Element(self.0.xy.x).to_bytes()
    }

    fn y(&self) -> FieldBytes<C> {
        Element(self.0.xy.y).to_bytes()
    }

    fn x_is_odd(&self) -> Choice {
        Element(self.0.xy.x).is_odd()
    }

    fn y_is_odd(&self) -> Choice {
        Element(self.0.xy.y).is_odd()
    }
}

impl<C: NistCurve> DecompressPoint<C> for AffinePoint<C> {
    fn decompress(x: &FieldBytes<C>, y_is_odd: Choice) -> CtOption<Self> {
        let (x, in_range) = decode::<C>(x);
        let (y, exists) = C::decompress(&x, to_mask(y_is_odd));
        Self::checked(Affine { x, y }, in_range & exists)
    }
}

impl<C: NistCurve> CurveAffine for AffinePoint<C> {
    type Curve = ProjectivePoint<C>;
    type Scalar = Scalar<C>;

    fn identity() -> Self {
        Self::IDENTITY
    }

    fn generator() -> Self {
        Self::GENERATOR
    }

    fn is_identity(&self) -> Choice {
        self.is_identity()
    }

    fn to_curve(&self) -> ProjectivePoint<C> {
        self.into()
    }
}

impl<C: NistCurve> Generate for AffinePoint<C> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::try_random(rng)
    }
}

impl<C: NistCurve> ConditionallySelectable for AffinePoint<C> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        let mask = to_mask(choice);
        let (x, y) = (
            Residue::select(mask, &b.0.xy.x, &a.0.xy.x),
            Residue::select(mask, &b.0.xy.y, &a.0.xy.y),
        );
        Self(Normalized {
            xy: Affine { x, y },
            identity: mask & b.0.identity | !mask & a.0.identity,
        })
    }
}

impl<C: NistCurve> ConstantTimeEq for AffinePoint<C> {
    /// The identity's coordinates are not on the curve, so the coordinates alone decide.
    fn ct_eq(&self, other: &Self) -> Choice {
        to_choice(self.0.xy.x.equals(&other.0.xy.x) & self.0.xy.y.equals(&other.0.xy.y))
    }
}

impl<C: NistCurve> fmt::Debug for AffinePoint<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let encoded = elliptic_curve::sec1::ToSec1Point::to_sec1_point(self, false);
        f.debug_tuple("AffinePoint")
            .field(&format_args!("{encoded:x}"))
            .finish()
    }
}

conversion!([C: NistCurve] ProjectivePoint<C> => AffinePoint<C>, |point| point.to_affine());
conversion!([C: NistCurve] PublicKey<C> => AffinePoint<C>, |key| *key.as_affine());
conversion!([C: NistCurve] NonIdentity<AffinePoint<C>> => AffinePoint<C>, |point| point.to_point());
fallible_conversion!([C: NistCurve] AffinePoint<C> => PublicKey<C>, |point| Self::from_affine(*point));
fallible_conversion!([C: NistCurve] AffinePoint<C> => NonIdentity<AffinePoint<C>>,
    |point| Self::new(*point).into_option().ok_or(Error));
