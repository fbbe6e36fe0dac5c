//! Tells the DER structures apart by the tags of their fields, and reads the key from each.

use super::candidate::Candidate;
use super::der_error::malformed;
use super::item::{Item, Sink};
use super::{foreign, parameters};
use crate::keys::{Curve, Error, PublicKey, Result, encryption::Encrypted};
use alloc::vec::Vec;
use pkcs8::der::asn1::{AnyRef, BitStringRef, ContextSpecific, OctetStringRef};
use pkcs8::der::{Decode, ErrorKind, Reader, Tag, TagMode, TagNumber, Tagged};
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

/// Whether a file starts as DER. SEQUENCE's tag is also the digit `0`, so it must be followed by
/// something that text never has: a long-form length, or the tag of an INTEGER or an OID.
/// An OID alone must be under one of ISO's arcs, as every curve's is.
pub fn recognises(file: &[u8]) -> bool {
    matches!(
        file,
        [0x06, 3..=12, 0x2a | 0x2b, ..]
            | [0x30, 0x80..=0x84, ..]
            | [0x30, _, 0x02, ..]
            | [0x30, _, 0x30, _, 0x06, ..]
    )
}

/// Reads values laid end to end, such as a curve's parameters and then the key.
pub fn read(mut file: &[u8], found: Sink<'_>) -> Result<()> {
    if foreign::is_pkcs12(file) {
        return Err(Error::Pkcs12);
    }
    while !file.trim_ascii_start().is_empty() {
        if !recognises(file) {
            return Err(Error::Malformed("other bytes follow its DER"));
        }
        let value;
        (value, file) = split_first(file)?;
        found(item(value)?);
    }
    Ok(())
}

fn split_first(der: &[u8]) -> Result<(&[u8], &[u8])> {
    match AnyRef::from_der_partial(der) {
        Ok((_, rest)) => Ok(der.split_at(der.len() - rest.len())),
        Err(error) if matches!(error.kind(), ErrorKind::Incomplete { .. }) => Err(Error::Truncated),
        Err(error) => Err(malformed(error)),
    }
}

/// Reads one whole value. Fails if it is none of the known structures. A fault within a known
/// structure goes in the item.
pub fn item(der: &[u8]) -> Result<Item<'static>> {
    use Tag::{BitString, Integer, ObjectIdentifier, OctetString, Sequence};

    split_first(der)?;
    let value = AnyRef::from_der(der).map_err(malformed)?;
    if value.tag() == ObjectIdentifier {
        return Ok(Item::Parameters);
    }
    let fields = fields(value)?;
    let tags: Vec<Tag> = fields.iter().map(Tagged::tag).collect();
    Ok(match tags[..] {
        [Integer, OctetString, ..] => Item::Private(sec1(der, None)),
        [Integer, Sequence, OctetString, ..] => Item::Private(pkcs8(der)),
        [Sequence, OctetString] => Encrypted::new(fields[0], fields[1].value())
            .map_or_else(|fault| Item::Private(Err(fault)), Item::Encrypted),
        [Sequence, BitString] => Item::Public(subject_public_key_info(value)),
        [Sequence, Sequence, BitString] => Item::Certificate(certificate(der)),
        [Integer, Sequence, Sequence, ..] => Item::Parameters,
        [Integer, Integer] if fields[0].value().len() <= Curve::MAX_INTEGER_SIZE => {
            return Err(Error::NoKey("a signature"));
        }
        [Integer, Integer, ..] => return Err(Error::OtherAlgorithm(Some("RSA or DSA"))),
        _ => return Err(Error::NoKey("DER of another kind")),
    })
}

/// The fields of a SEQUENCE.
fn fields(sequence: AnyRef<'_>) -> Result<Vec<AnyRef<'_>>> {
    sequence.decode_as().map_err(malformed)
}

/// RFC 5958's `OneAsymmetricKey`, of either version.
pub fn pkcs8(der: &[u8]) -> Result<Candidate> {
    let info = PrivateKeyInfoRef::from_der(der).map_err(malformed)?;
    let mut key = sec1(info.private_key.as_bytes(), curve(&info.algorithm)?)?;
    key.has_attributes = fields(AnyRef::from_der(der).map_err(malformed)?)?
        .iter()
        .any(|field| {
            field.tag().is_constructed()
                && field.tag().is_context_specific()
                && !field.value().is_empty()
        });
    check_public_half(key, info.public_key)
}

/// RFC 5915's `ECPrivateKey`. The `sec1` crate's type has no room for explicit parameters.
fn sec1(der: &[u8], outer_curve: Option<Curve>) -> Result<Candidate> {
    let (version, secret, parameters, public) = AnyRef::from_der(der)
        .and_then(|value| {
            value.sequence(|fields| {
                Ok((
                    fields.decode::<u8>()?,
                    fields.decode::<&OctetStringRef>()?,
                    ContextSpecific::decode_explicit(fields, TagNumber(0))?
                        .map(|field| field.value),
                    fields.context_specific(TagNumber(1), TagMode::Explicit)?,
                ))
            })
        })
        .map_err(malformed)?;
    if version != 1 {
        return Err(Error::Malformed("its SEC1 version is not 1"));
    }
    let curve = match (outer_curve, parameters::curve(parameters)?) {
        (Some(outer), Some(inner)) if outer != inner => {
            return Err(Error::Malformed("it names two different curves"));
        }
        (outer, inner) => outer.or(inner).ok_or(Error::NoCurve)?,
    };
    let key = Candidate::new(curve, secret.as_bytes())?;
    check_public_half(key, public)
}

fn check_public_half(candidate: Candidate, public: Option<BitStringRef<'_>>) -> Result<Candidate> {
    let public = public
        .map(|bits| point(candidate.key.curve(), bits))
        .transpose()?;
    candidate.matching(public)
}

fn subject_public_key_info(value: AnyRef<'_>) -> Result<PublicKey> {
    let info: SubjectPublicKeyInfoRef<'_> = value.decode_as().map_err(malformed)?;
    let curve = curve(&info.algorithm)?.ok_or(Error::NoCurve)?;
    point(curve, info.subject_public_key)
}

/// RFC 5280's `Certificate`. Ignores what follows it, which is where OpenSSL keeps trust settings.
pub fn certificate(der: &[u8]) -> Result<PublicKey> {
    let whole = AnyRef::from_der(split_first(der)?.0).map_err(malformed)?;
    let [signed, _algorithm, _signature] = fields(whole)?[..] else {
        return Err(Error::Malformed(
            "a certificate does not have its three parts",
        ));
    };
    let fields = fields(signed)?;
    let has_version = fields
        .first()
        .is_some_and(|first| first.tag().is_context_specific());
    match fields[usize::from(has_version)..] {
        [_serial, _algorithm, _issuer, _validity, _subject, key, ..] => {
            subject_public_key_info(key)
        }
        _ => Err(Error::NoKey(
            "a certificate request or another signed object",
        )),
    }
}

/// The curve of an EC key's algorithm, if it names one.
fn curve(algorithm: &AlgorithmIdentifierRef<'_>) -> Result<Option<Curve>> {
    if algorithm.oid != elliptic_curve::ALGORITHM_OID {
        return Err(Error::OtherAlgorithm(foreign::oid_name(algorithm.oid)));
    }
    parameters::curve(algorithm.parameters)
}

fn point(curve: Curve, bits: BitStringRef<'_>) -> Result<PublicKey> {
    PublicKey::from_sec1_bytes(curve, bits.as_bytes().ok_or(Error::InvalidPoint(curve))?)
}
