//! Many operations at once.

use crate::{Job, Secrets, job};
use ecdsa::SigningKey;
use std::hint::black_box;
use tautochrone::elliptic_curve::{PublicKey, ops::BatchInvert, point::AffineCoordinates};
use tautochrone::{NistCurve, Scalar, batch};

/// Enough items to reach every path: one for each lane, and one left over.
pub fn items<T>(item: impl FnMut() -> T) -> Vec<T> {
    let count = tautochrone::backend().lanes() + 1;
    std::iter::repeat_with(item).take(count).collect()
}

pub fn batch_public_keys<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let keys = items(|| secrets.nonzero::<C>());
    job(move || black_box(batch::public_keys(&keys))[0].as_affine().x())
}

pub fn batch_ecdh<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let keys = items(|| secrets.nonzero::<C>());
    let peer = PublicKey::from_secret_scalar(&Secrets::random(0).unmarked_nonzero());
    job(move || {
        let pairs: Vec<_> = keys.iter().map(|key| (key, &peer)).collect();
        *black_box(batch::diffie_hellman(&pairs))[0].raw_secret_bytes()
    })
}

pub fn batch_sign<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let (key, messages) = (
        SigningKey::<C>::from(secrets.nonzero()),
        items(|| &b"message"[..]),
    );
    job(move || black_box(batch::sign(&key, &messages))[0].to_bytes())
}

pub fn batch_inversion<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let scalars = [secrets.scalar::<C>(), secrets.scalar::<C>()];
    job(move || {
        let mut inverses = scalars;
        Scalar::<C>::batch_invert_in_place(&mut inverses, &mut [Scalar::<C>::ZERO; 2]);
        black_box(inverses)[0].to_bytes()
    })
}
