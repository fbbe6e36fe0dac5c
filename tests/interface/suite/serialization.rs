//! `serde`, through a text format (JSON) and a binary one (CBOR).

use serde::{Serialize, de::DeserializeOwned};

use super::*;

#[derive(Debug, PartialEq)]
struct Documents {
    json: Vec<u8>,
    cbor: Vec<u8>,
}

impl Documents {
    fn of<T: Serialize>(value: T) -> Self {
        let mut cbor = Vec::new();
        ciborium::into_writer(&value, &mut cbor).unwrap();
        Self {
            json: serde_json::to_vec(&value).unwrap(),
            cbor,
        }
    }

    /// Any bytes, written as the types under test write theirs.
    fn of_bytes(bytes: &[u8]) -> Self {
        Self {
            json: Self::of(hex::encode_upper(bytes)).json,
            cbor: Self::of(ciborium::Value::from(bytes)).cbor,
        }
    }

    /// What each document holds when read as a `T`, written out again.
    fn read_as<T: Serialize + DeserializeOwned>(&self) -> [Option<Self>; 2] {
        let json = serde_json::from_slice::<T>(&self.json).ok();
        let cbor = ciborium::from_reader::<T, _>(&self.cbor[..]).ok();
        [json, cbor].map(|value| value.map(Self::of))
    }
}

/// Asserts that a value is written as RustCrypto writes it, and is read back.
macro_rules! assert_round_trip {
    ($type:ty, $value:expr) => {{
        let documents = agree!(Documents::of::<$type>($value));
        for read in documents.read_as::<$type>() {
            assert_eq!(read.as_ref(), Some(&documents));
        }
    }};
}

#[test]
fn scalars_round_trip() {
    check(SOME, scalars(), |k| assert_round_trip!(Scalar, scalar(&k)));
    check(FEW, nonzero_scalars(), |k| {
        assert_round_trip!(NonZeroScalar, secret_key(&k).to_nonzero_scalar())
    });
}

#[test]
fn points_round_trip() {
    check(SOME, points(), |a| {
        assert_round_trip!(AffinePoint, affine(&a));
        assert_round_trip!(ProjectivePoint, projective(&a));
    });
}

#[test]
fn keys_and_signatures_round_trip() {
    check(FEW, (nonzero_scalars(), messages()), |(d, message)| {
        assert_round_trip!(PublicKey, secret_key(&d).public_key());
        assert_round_trip!(VerifyingKey, *signing_key(&d).verifying_key());
        assert_round_trip!(Signature, signing_key(&d).sign_recoverable(&message).0);
    });
}

#[test]
fn oversized_scalars_are_refused() {
    check(SOME, integers_of(FIELD_BYTES), |k| {
        let documents = Documents::of_bytes(&padded(&k, FIELD_BYTES));
        let read = agree!(documents.read_as::<Scalar>());
        assert_eq!(read.map(|scalar| scalar.is_some()), [k < order(); 2]);
    });
}

/// Asserts that `encoding` is read, and is not when cut short or padded with zeros.
fn assert_exact_length<T: Serialize + DeserializeOwned>(encoding: &[u8]) {
    for length in 0..encoding.len() + 3 {
        let mut bytes = encoding.to_vec();
        bytes.resize(length, 0);
        let read = Documents::of_bytes(&bytes).read_as::<T>();
        let expected = [length == encoding.len(); 2];
        assert_eq!(read.map(|it| it.is_some()), expected, "{length} bytes");
    }
    let odd = serde_json::json!(hex::encode(encoding)[1..]);
    assert!(serde_json::from_value::<T>(odd).is_err());
}

#[test]
fn scalars_of_the_wrong_length_are_refused() {
    assert_exact_length::<Scalar>(&[1; FIELD_BYTES]);
    let error = serde_json::from_str::<Scalar>(r#""01""#).unwrap_err();
    let expected = format!("expected {} hex digits", 2 * FIELD_BYTES);
    assert!(error.to_string().contains(&expected), "{error}");
}

#[test]
fn points_of_the_wrong_length_are_refused() {
    for point in [AffinePoint::GENERATOR, AffinePoint::IDENTITY] {
        for compress in [false, true] {
            let encoding = point.to_sec1_point(compress);
            assert_exact_length::<AffinePoint>(encoding.as_bytes());
            assert_exact_length::<ProjectivePoint>(encoding.as_bytes());
        }
    }
}

/// These are RustCrypto's impls. When this fails, drop the warnings about them from the docs.
#[test]
fn aliases_pad_short_hex_on_the_right() {
    let one_byte = Documents::of_bytes(&[1]);
    let padded = power_of_two(8 * (FIELD_BYTES as u64 - 1));
    let expected = [Some(Documents::of(scalar(&padded))), None];
    assert_eq!(one_byte.read_as::<NonZeroScalar>(), expected);
    assert_eq!(one_byte.read_as::<ScalarValue<Curve>>(), expected);
    let parsed: ScalarValue<Curve> = "01".parse().unwrap();
    assert_eq!(value(Scalar::from(parsed)), padded);

    let [signature, _] = Documents::of_bytes(&[1; FIELD_BYTES + 1]).read_as::<Signature>();
    let bytes = [&[1; FIELD_BYTES + 1][..], &[0; FIELD_BYTES - 1]].concat();
    assert_eq!(signature, Some(Documents::of_bytes(&bytes)));
}

#[test]
fn points_off_the_curve_are_refused() {
    check(FEW, finite_points(), |a| {
        let mut bytes = a.sec1;
        for is_on_curve in [true, false] {
            let documents = Documents::of_bytes(&bytes);
            let read = [
                documents.read_as::<AffinePoint>(),
                documents.read_as::<ProjectivePoint>(),
            ];
            assert!(
                read.iter()
                    .flatten()
                    .all(|point| point.is_some() == is_on_curve)
            );
            *bytes.last_mut().unwrap() ^= 1;
        }
    });
}
