//! The operations that verified-garbage has.

use verified_garbage::ec::{P256, P384, P521, PrivateKey, PublicKey};

use super::{Operation, Turn, aws_lc};
use crate::race::Lap;
use contenders::job::Curve;
use contenders::verified_garbage::array;

pub fn lap(turn: Turn, curve: Curve) -> Option<Lap> {
    // The library has no DER, in which public keys are compared.
    let as_spki = |points: Lap| {
        points.map(|points| {
            points
                .iter()
                .map(|point| aws_lc::spki(curve, point))
                .collect()
        })
    };
    // A macro, because no public trait has the calls that check a point.
    macro_rules! lap {
        ($curve:ty) => {
            match turn.operation {
                Operation::Decompress => as_spki(
                    turn.each(
                        |s| array(&s.compressed),
                        |bytes| <$curve>::decompress_public_key(bytes).unwrap(),
                    )
                    .encode(|point| point.to_vec()),
                ),
                // `from_bytes` checks nothing, and only x86-64 has the check as a call of its own.
                #[cfg(target_arch = "x86_64")]
                Operation::PublicFromSec1 => as_spki(
                    turn.each(
                        |s| array(&s.input.public),
                        |bytes| {
                            assert!(<$curve>::validate_public_key(bytes));
                            PublicKey::<$curve>::from_bytes(bytes)
                        },
                    )
                    .encode(|key| key.as_bytes().to_vec()),
                ),
                Operation::SecretFromBytes => turn
                    .each(
                        |s| array(&s.input.secret),
                        |bytes| {
                            PrivateKey::<$curve>::from_bytes(bytes)
                                .public_key()
                                .unwrap()
                        },
                    )
                    .encode(|key: &PublicKey<$curve>| key.as_bytes().to_vec()),
                _ => return None,
            }
        };
    }
    Some(match curve {
        Curve::P256 => lap!(P256),
        Curve::P384 => lap!(P384),
        Curve::P521 => lap!(P521),
    })
}
