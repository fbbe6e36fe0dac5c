//! The tests of one curve, and the names that they share.
//!
//! A bare name such as `Scalar` or `projective` is ours; inside `theirs!` it is RustCrypto's, and
//! `agree!` tries both.

mod generic_helpers;
mod group_law;
mod hash_to_curve;
mod inputs;
mod key_agreement;
mod key_formats;
mod keys;
mod multiplication;
mod point_encoding;
mod sampling;
mod scalar;
mod scalar_extensions;
#[cfg(feature = "serde")]
mod serialization;
mod signing;
mod verification;

#[path = "."]
mod ours {
    use super::super::{OurCurve as Nist, our_crate as implementation};
    mod library;
    pub use library::*;
}

#[path = "."]
mod theirs {
    use super::super::{TheirCurve as Nist, their_crate as implementation};
    mod library;
    pub use library::*;
}

#[path = "."]
mod base_field {
    use super::{ours::FieldElement as Element, theirs::FieldElement as TheirElement, *};
    mod element;
}

#[path = "."]
mod scalar_field {
    use super::{ours::Scalar as Element, theirs::Scalar as TheirElement, *};
    mod element;
}

use num_bigint::BigUint;
use proptest::{collection::vec, prelude::*};
use tautochrone::elliptic_curve::{
    self, Curve as _, CurveAffine, Field, Generate, Group, PrimeField, ScalarValue,
    array::typenum::Unsigned,
    ctutils,
    group::GroupEncoding,
    ops::{Invert, Reduce},
    point::{AffineCoordinates, DecompressPoint, NonIdentity},
    sec1::{FromSec1Point, ToSec1Point},
    subtle::{Choice, ConditionallySelectable, ConstantTimeEq},
    zeroize::Zeroize,
};

use super::our_crate::{FieldBytes, ecdsa::RecoveryId, hash2curve};
use crate::support::{
    FEW, MANY, SOME, check, convert::*, divisor, rng::ScriptedRng, strategies::*,
};
use inputs::*;
use ours::*;
