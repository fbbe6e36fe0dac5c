//! `ECParameters` of SEC 1, appendix C.2: a curve's name, or all of its numbers.

use super::der_error::malformed;
use super::foreign;
use crate::bigint::{IntFor, Modulus};
use crate::keys::{Curve, Error, PublicKey, Result};
use crate::point::{Base, Order};
use crate::{AffinePoint, FieldElement, NistCurve};
use alloc::vec::Vec;
use elliptic_curve::FieldBytes;
use pkcs8::ObjectIdentifier;
use pkcs8::der::asn1::{AnyRef, BitStringRef, OctetStringRef, UintRef};
use pkcs8::der::{self, Reader, Tag, Tagged};

const PRIME_FIELD: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.1.1");

/// The curve that the parameters define, or `None` where they leave it to the context.
pub fn curve(parameters: Option<AnyRef<'_>>) -> Result<Option<Curve>> {
    let Some(parameters) = parameters.filter(|value| !value.is_null()) else {
        return Ok(None);
    };
    match parameters.tag() {
        Tag::ObjectIdentifier => named(parameters.decode_as().map_err(malformed)?),
        _ => Explicit::decode(parameters).map_err(malformed)?.curve(),
    }
    .map(Some)
}

fn named(oid: ObjectIdentifier) -> Result<Curve> {
    Curve::ALL
        .into_iter()
        .find(|curve| curve.oid() == oid)
        .ok_or_else(|| Error::OtherCurve(foreign::oid_name(oid)))
}

/// `SpecifiedECDomain`. The numbers are big-endian.
struct Explicit<'a> {
    version: u8,
    field_type: ObjectIdentifier,
    /// An INTEGER, if the field is prime.
    modulus: AnyRef<'a>,
    a: &'a OctetStringRef,
    b: &'a OctetStringRef,
    seed: Option<BitStringRef<'a>>,
    generator: &'a OctetStringRef,
    order: UintRef<'a>,
    cofactor: Option<UintRef<'a>>,
}

impl<'a> Explicit<'a> {
    fn decode(parameters: AnyRef<'a>) -> der::Result<Self> {
        parameters.sequence(|domain| {
            let version = domain.decode()?;
            let (field_type, modulus) =
                domain.sequence(|field| der::Result::Ok((field.decode()?, field.decode()?)))?;
            let (a, b, seed) = domain.sequence(|equation| {
                der::Result::Ok((equation.decode()?, equation.decode()?, equation.decode()?))
            })?;
            Ok(Self {
                version,
                field_type,
                modulus,
                a,
                b,
                seed,
                generator: domain.decode()?,
                order: domain.decode()?,
                cofactor: domain.decode()?,
            })
        })
    }

    /// The curve with this prime, provided that every other field given is that curve's too.
    fn curve(&self) -> Result<Curve> {
        if self.field_type != PRIME_FIELD {
            return Err(Error::ExplicitParameters("field type"));
        }
        let prime: UintRef<'_> = self.modulus.decode_as().map_err(malformed)?;
        let (curve, known) = Curve::ALL
            .into_iter()
            .map(|curve| (curve, with_curve!(curve, C => Numbers::of::<C>())))
            .find(|(_, known)| same_number(prime.as_bytes(), &known.prime))
            .ok_or(Error::ExplicitParameters("prime"))?;

        let generator = PublicKey::from_sec1_bytes(curve, self.generator.as_bytes());
        let is_known_seed = |bits: BitStringRef<'_>| bits.as_bytes() == Some(&seed(curve));
        let comparisons = [
            ("version", self.version == 1),
            ("coefficient a", same_number(self.a.as_bytes(), &known.a)),
            ("coefficient b", same_number(self.b.as_bytes(), &known.b)),
            ("seed", self.seed.is_none_or(is_known_seed)),
            ("generator", generator == Ok(known.generator)),
            ("order", same_number(self.order.as_bytes(), &known.order)),
            (
                "cofactor",
                self.cofactor.is_none_or(|h| h.as_bytes() == [1]),
            ),
        ];
        match comparisons.into_iter().find(|(_, same)| !same) {
            Some((field, _)) => Err(Error::ExplicitParameters(field)),
            None => Ok(curve),
        }
    }
}

/// What a named curve's explicit parameters must be.
struct Numbers {
    prime: Vec<u8>,
    a: Vec<u8>,
    b: Vec<u8>,
    generator: PublicKey,
    order: Vec<u8>,
}

impl Numbers {
    fn of<C: NistCurve>() -> Self {
        let bytes = |number: &IntFor<Base<C>>| {
            let mut bytes = FieldBytes::<C>::default();
            number.write_be_bytes(&mut bytes);
            bytes.to_vec()
        };
        let generator = elliptic_curve::PublicKey::<C>::from_affine(AffinePoint::<C>::GENERATOR);
        Self {
            prime: bytes(&Base::<C>::VALUE),
            a: FieldElement::<C>::from_u64(3).neg().to_bytes().to_vec(),
            b: bytes(C::B.to_plain().as_int()),
            generator: generator.expect("not the identity").into(),
            order: bytes(&Order::<C>::VALUE),
        }
    }
}

/// The SHA-1 input from which the curve's b was derived.
fn seed(curve: Curve) -> [u8; 20] {
    let mut seed = [0; 20];
    base16ct::lower::decode(curve.seed(), &mut seed).expect("it is 20 bytes of hex");
    seed
}

/// Ignores leading zeros, which older OpenSSL drops from P-521's b.
fn same_number(left: &[u8], right: &[u8]) -> bool {
    let [left, right] = [left, right].map(|number| number.iter().skip_while(|&&byte| byte == 0));
    left.eq(right)
}
