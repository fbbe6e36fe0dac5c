//! Conversions to and from each curve's own types. `TryFrom` fails only on another curve.

use super::error::require_curve;
use super::{Curve, Error, PreparedPublicKey, PrivateKey, PublicKey, Result, Signature};
use crate::{NistCurve, ecdsa::PreparedVerifyingKey};
use ecdsa::{SigningKey, VerifyingKey};
use elliptic_curve::{CurveArithmetic, PublicKey as TypedKey, SecretKey};

/// Ties a curve's type to its variant of each enum. `as_*` gives None for a key on another curve.
pub trait TypedCurve: CurveArithmetic {
    const CURVE: Curve;
    fn wrap_private(key: SecretKey<Self>) -> PrivateKey;
    fn wrap_public(key: TypedKey<Self>) -> PublicKey;
    fn wrap_prepared(key: PreparedVerifyingKey<Self>) -> PreparedPublicKey
    where
        Self: NistCurve;
    fn as_private(key: &PrivateKey) -> Option<&SecretKey<Self>>;
    fn as_public(key: &PublicKey) -> Option<&TypedKey<Self>>;
    fn as_prepared(key: &PreparedPublicKey) -> Option<&PreparedVerifyingKey<Self>>
    where
        Self: NistCurve;
}

macro_rules! variant_methods {
    ($any:ident::$variant:ident, $typed:ident, $wrap:ident, $unwrap:ident) => {
        #[inline(always)]
        fn $wrap(key: $typed<Self>) -> $any {
            $any::$variant(key)
        }

        #[inline]
        fn $unwrap(key: &$any) -> Option<&$typed<Self>> {
            match key {
                $any::$variant(typed) => Some(typed),
                _ => None,
            }
        }
    };
}

macro_rules! typed_curve {
    ($variant:ident, $curve:ty) => {
        impl TypedCurve for $curve {
            const CURVE: Curve = Curve::$variant;
            variant_methods!(PrivateKey::$variant, SecretKey, wrap_private, as_private);
            variant_methods!(PublicKey::$variant, TypedKey, wrap_public, as_public);
            variant_methods!(
                PreparedPublicKey::$variant,
                PreparedVerifyingKey,
                wrap_prepared,
                as_prepared
            );
        }
    };
}

for_each_variant!(typed_curve);

impl Curve {
    /// The curve that the type `C` stands for.
    #[must_use]
    pub const fn of<C: NistCurve>() -> Self {
        C::CURVE
    }
}

macro_rules! key_conversions {
    ($any:ident, $plain:ident, $ecdsa:ident, $wrap:ident, $unwrap:ident) => {
        impl<C: NistCurve> From<$plain<C>> for $any {
            fn from(key: $plain<C>) -> Self {
                C::$wrap(key)
            }
        }

        impl<C: NistCurve> From<$ecdsa<C>> for $any {
            fn from(key: $ecdsa<C>) -> Self {
                C::$wrap(key.into())
            }
        }

        impl<C: NistCurve> TryFrom<&$any> for $plain<C> {
            type Error = Error;

            fn try_from(key: &$any) -> Result<Self> {
                let (expected, found) = (C::CURVE, key.curve());
                C::$unwrap(key)
                    .cloned()
                    .ok_or(Error::CurveMismatch { expected, found })
            }
        }

        impl<C: NistCurve> TryFrom<&$any> for $ecdsa<C> {
            type Error = Error;

            fn try_from(key: &$any) -> Result<Self> {
                $plain::try_from(key).map(Self::from)
            }
        }
    };
}

key_conversions!(PrivateKey, SecretKey, SigningKey, wrap_private, as_private);
key_conversions!(PublicKey, TypedKey, VerifyingKey, wrap_public, as_public);

impl<C: NistCurve> From<ecdsa::Signature<C>> for Signature {
    fn from(signature: ecdsa::Signature<C>) -> Self {
        let (curve, raw) = (C::CURVE, signature.to_vec());
        Self { curve, raw }
    }
}

impl<C: NistCurve> TryFrom<&Signature> for ecdsa::Signature<C> {
    type Error = Error;

    fn try_from(signature: &Signature) -> Result<Self> {
        require_curve(C::CURVE, signature.curve)?;
        Ok(Self::from_slice(&signature.raw).expect("checked when it was made"))
    }
}
