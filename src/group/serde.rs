//! Scalars as big-endian bytes and points in compressed form; both as hex in text formats.

use super::{AffinePoint, NistCurve, ProjectivePoint, Scalar};
use alloc::format;
use elliptic_curve::sec1::{Sec1Point, ToSec1Point};
use elliptic_curve::{FieldBytes, ScalarValue};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use zeroize::Zeroizing;

impl<C: NistCurve> Serialize for Scalar<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ScalarValue::<C>::from(self).serialize(serializer)
    }
}

/// Requires the full width.
impl<'de, C: NistCurve> Deserialize<'de> for Scalar<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut bytes = Zeroizing::new(FieldBytes::<C>::default());
        // `serdect` checks the length of binary input, but lets short hex through.
        let length = serdect::array::deserialize_hex_or_bin(&mut bytes, deserializer)?.len();
        if length != bytes.len() {
            let expected = format!("{} hex digits", 2 * bytes.len());
            return Err(D::Error::invalid_length(2 * length, &expected.as_str()));
        }
        Self::from_slice(&bytes).ok_or_else(|| D::Error::custom("scalar out of range"))
    }
}

/// Serialises a type as another, and converts back with `TryFrom`.
macro_rules! serialize_as {
    ($type:ty as $form:ty, |$value:ident| $convert:expr) => {
        impl<C: NistCurve> Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                <$form>::serialize(&$convert, serializer)
            }
        }

        impl<'de, C: NistCurve> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$form>::deserialize(deserializer)?
                    .try_into()
                    .map_err(D::Error::custom)
            }
        }
    };
}

serialize_as!(AffinePoint<C> as Sec1Point<C>, |point| point.to_sec1_point(true));
serialize_as!(ProjectivePoint<C> as AffinePoint<C>, |point| point.to_affine());
