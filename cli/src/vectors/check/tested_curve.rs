//! The bound of every check.

use ecdsa::{DigestAlgorithm, EcdsaCurve};
use hash2curve::GroupDigest;
use tautochrone::{
    elliptic_curve::{
        CurveArithmetic,
        ff::PrimeField,
        group::GroupEncoding,
        point::DecompressPoint,
        sec1::{FromSec1Point, ModulusSize, ToSec1Point},
    },
    p256::NistP256,
    p384::NistP384,
    p521::NistP521,
};

/// What the checks need of a curve. Unlike `NistCurve`, it hides the concrete types, so that each
/// call goes through the ecosystem's traits and never to an inherent method.
pub trait TestedCurve:
    EcdsaCurve
    + DigestAlgorithm
    + GroupDigest<FieldElement: PrimeField>
    + CurveArithmetic<
        FieldBytesSize: ModulusSize,
        AffinePoint: FromSec1Point<Self>
                         + ToSec1Point<Self>
                         + DecompressPoint<Self>
                         + GroupEncoding,
        ProjectivePoint: FromSec1Point<Self>,
    >
{
}

impl TestedCurve for NistP256 {}
impl TestedCurve for NistP384 {}
impl TestedCurve for NistP521 {}
