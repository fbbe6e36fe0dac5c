//! Hashing to points and to scalars (RFC 9380).

use hash2curve::{ExpandMsg, ExpandMsgXmd, Expander, GroupDigest, MapToCurve, OprfParameters};

use super::super::MINUS_Z;
use super::*;

/// Domain separation tags, some of them longer than the 255 bytes that fit unhashed.
fn tags() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 1..300)
}

/// The simplified SWU map of section 6.6.2 over big integers, with a = −3.
fn simplified_swu(u: &BigUint) -> PointInput {
    let p = prime();
    let minus = |value: &BigUint| &p - value % &p;
    let quotient = |a: BigUint, b: BigUint| a * b.modinv(&p).unwrap() % &p;
    let generator = theirs::AffinePoint::GENERATOR;
    let [gx, gy] = [generator.x(), generator.y()].map(bytes_value);
    let b = gy.pow(2) + minus(&gx.pow(3)) + 3u32 * gx;

    let z_u2 = minus(&(MINUS_Z * u.pow(2)));
    let denominator = (z_u2.pow(2) + &z_u2) % &p;
    let x1 = if denominator == BigUint::ZERO {
        quotient(b, (3 * MINUS_Z).into())
    } else {
        quotient(b * (&denominator + 1u32), 3u32 * denominator)
    };
    let x2 = z_u2 * &x1 % &p;
    let sign = Choice::from(u8::from(u.bit(0)));
    let lift = |x| theirs::AffinePoint::decompress(&array(x), sign).into_option();
    PointInput::new(lift(&x1).or_else(|| lift(&x2)).unwrap())
}

#[test]
fn suite_identifiers() {
    agree!([
        Curve::HASH_TO_CURVE_ID,
        Curve::ENCODE_TO_CURVE_ID,
        <Curve as OprfParameters>::ID
    ]);
    agree!([
        <Curve as MapToCurve>::SecurityLevel::USIZE,
        <Curve as MapToCurve>::Length::USIZE
    ]);
}

#[test]
fn hashing_and_encoding_to_the_curve() {
    check(SOME, (messages(), tags()), |(message, tag)| {
        let (head, tail) = message.split_at(message.len() / 2);
        agree!(encoded(
            Curve::hash_from_bytes(&[head, tail], &[&tag]).unwrap()
        ));
        agree!(encoded(
            Curve::encode_from_bytes(&[&message], &[&tag]).unwrap()
        ));
    });
}

#[test]
fn hashing_with_another_expander() {
    check(FEW, (messages(), tags()), |(message, tag)| {
        agree!(encoded(
            hash2curve::hash_from_bytes::<Curve, ExpandMsgXmd<sha2::Sha512>>(&[&message], &[&tag])
                .unwrap()
        ));
    });
}

#[test]
fn hashing_to_a_scalar() {
    check(SOME, (messages(), tags()), |(message, tag)| {
        agree!(value(
            hash2curve::hash_to_scalar::<
                Curve,
                <Curve as GroupDigest>::ExpandMsg,
                <Curve as MapToCurve>::Length,
            >(&[&message], &[&tag])
            .unwrap()
        ));
    });
}

/// Section 5.2's `hash_to_field` over big integers.
fn hashed_integers<const N: usize>(message: &[u8], tag: &[u8], modulus: &BigUint) -> [BigUint; N] {
    type Expansion = <Curve as GroupDigest>::ExpandMsg;
    type Security = <Curve as MapToCurve>::SecurityLevel;

    let mut bytes = vec![0; <Curve as MapToCurve>::Length::USIZE];
    let (tag, total) = ([tag], ((N * bytes.len()) as u16).try_into().unwrap());
    let mut expander =
        <Expansion as ExpandMsg<Security>>::expand_message(&[message], &tag, total).unwrap();
    std::array::from_fn(|_| {
        expander.fill_bytes(&mut bytes).unwrap();
        bytes_value(&bytes) % modulus
    })
}

#[test]
fn generic_hashing_follows_the_definition() {
    type Expansion = <Curve as GroupDigest>::ExpandMsg;
    type Length = <Curve as MapToCurve>::Length;

    check(FEW, (messages(), tags()), |(message, tag)| {
        let (parts, tags) = (&[&message[..]], &[&tag[..]]);
        let [q0, q1] = hashed_integers(&message, &tag, &prime())
            .map(|u| theirs::projective(&simplified_swu(&u)));
        let point = hash2curve::hash_from_bytes::<Curve, Expansion>(parts, tags);
        assert_eq!(encoded(point.unwrap()), theirs::encoded(q0 + q1));

        let [u] = hashed_integers(&message, &tag, &prime());
        let point = hash2curve::encode_from_bytes::<Curve, Expansion>(parts, tags);
        assert_eq!(encoded(point.unwrap()), simplified_swu(&u).sec1);

        let k = hash2curve::hash_to_scalar::<Curve, Expansion, Length>(parts, tags);
        assert_eq!(
            [value(k.unwrap())],
            hashed_integers(&message, &tag, &order())
        );
    });
}

#[test]
fn an_empty_tag_is_refused() {
    assert!(Curve::hash_from_bytes(&[b"message"], &[]).is_err());
    assert!(Curve::encode_from_bytes(&[b"message"], &[b""]).is_err());
}

fn assert_mapping(u: BigUint) {
    assert_eq!(
        agree!(encoded(Curve::map_to_curve(element(&u)))),
        simplified_swu(&u).sec1
    );
}

#[test]
fn mapping_field_elements() {
    check(SOME, coordinates(), assert_mapping);
}

/// The map's denominator Z²u⁴ + Zu² vanishes at u = 0 and u² = −1/Z.
#[test]
fn mapping_the_exceptional_elements() {
    let root = theirs!(Field::sqrt(&FieldElement::from(MINUS_Z).invert().unwrap()).unwrap());
    for u in [BigUint::ZERO, value(root), value(-root)] {
        assert_mapping(u);
    }
}
