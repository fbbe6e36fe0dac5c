//! Every call at lengths around a group of lanes and a chunk.

use super::{THOROUGH, secrets};
use ecdsa::signature::hazmat::{PrehashSigner, PrehashVerifier};
use ecdsa::signature::{DigestVerifier, MultipartVerifier, Signer, Verifier};
use ecdsa::{Signature, SigningKey};
use sha2::{Digest, Sha512};
use tautochrone::batch::{self, PreparedVerifyingKey};
use tautochrone::elliptic_curve::{PublicKey, ecdh};
use tautochrone::{NistCurve, p256};

const LONGEST: usize = if THOROUGH { 261 } else { 9 };

fn lengths() -> impl Iterator<Item = usize> {
    let all = (0..=17).chain([128, 129, 261]);
    all.filter(|&length| THOROUGH || [0, 1, LONGEST].contains(&length))
}

test_support::test_each_curve!(key_agreement, signatures, short_digests_are_refused_alone);

fn key_agreement<C: NistCurve>() {
    let secrets = secrets::<C>(1, LONGEST);
    let keys: Vec<_> = secrets.iter().map(PublicKey::from_secret_scalar).collect();
    let pairs: Vec<_> = secrets.iter().zip(keys.iter().rev()).collect();
    let bytes = |shared: ecdh::SharedSecret<C>| *shared.raw_secret_bytes();
    let single =
        |&(secret, peer): &(_, &PublicKey<C>)| ecdh::diffie_hellman::<C>(secret, peer.as_affine());
    let shared: Vec<_> = pairs.iter().map(single).map(bytes).collect();

    for length in lengths() {
        assert_eq!(batch::public_keys(&secrets[..length]), keys[..length]);
        let found: Vec<_> = batch::diffie_hellman(&pairs[..length])
            .into_iter()
            .map(bytes)
            .collect();
        assert_eq!(found, shared[..length]);
    }
}

fn signatures<C: NistCurve>() {
    let keys: Vec<SigningKey<C>> = secrets(2, LONGEST).into_iter().map(Into::into).collect();
    let text: Vec<u8> = (0..=u8::MAX).cycle().take(LONGEST).collect();
    let messages: Vec<_> = (0..LONGEST).map(|length| &text[..length]).collect();
    let by_first: Vec<Signature<C>> = messages
        .iter()
        .map(|message| keys[0].sign(message))
        .collect();

    // Every third item has the first key's signature in place of its own.
    let forged = |i: usize| i % 3 == 1;
    let own = |i: usize| {
        if forged(i) {
            by_first[i]
        } else {
            keys[i].sign(messages[i])
        }
    };
    let signatures: Vec<_> = (0..LONGEST).map(own).collect();
    let items: Vec<_> = (0..LONGEST)
        .map(|i| (keys[i].verifying_key(), messages[i], &signatures[i]))
        .collect();

    for length in lengths() {
        assert_eq!(
            batch::sign(&keys[0], &messages[..length]),
            by_first[..length]
        );
        let refused: Vec<_> = batch::verify(&items[..length])
            .iter()
            .map(Result::is_err)
            .collect();
        assert_eq!(refused, (0..length).map(forged).collect::<Vec<_>>());
    }
}

fn short_digests_are_refused_alone<C: NistCurve>() {
    let key = SigningKey::<C>::from(secrets(3, 1)[0]);
    let prepared = PreparedVerifyingKey::new(key.verifying_key());
    let digests = [20, 19, 32, 1, 65, 66, 0, 67, 128].map(|length| &[0xa7; 128][..length]);
    // The single call would sign any of them but the empty one.
    let signatures = digests.map(|digest| -> Signature<C> {
        key.sign_prehash(if digest.is_empty() { &[0] } else { digest })
            .unwrap()
    });
    let items: Vec<_> = (digests.iter().zip(&signatures))
        .map(|(&digest, signature)| (key.verifying_key(), digest, signature))
        .collect();

    let (signed, verdicts) = (
        batch::sign_prehash(&key, &digests),
        batch::verify_prehash(&items),
    );
    for (i, digest) in digests.iter().enumerate() {
        let accepted = digest.len() >= 20;
        assert_eq!(signed[i].as_ref().ok(), accepted.then_some(&signatures[i]));
        assert_eq!(verdicts[i].is_ok(), accepted);
        assert_eq!(
            prepared.verify_prehash(digest, &signatures[i]).is_ok(),
            accepted
        );
    }
}

#[test]
fn a_prepared_key_has_every_verifier_trait_and_crosses_threads() {
    fn verdicts<S, K>(key: &K, message: &[u8], signature: &S) -> [bool; 2]
    where
        K: Verifier<S> + MultipartVerifier<S> + Send + Sync,
    {
        let parts: [_; 2] = message.split_at(2).into();
        [
            key.verify(message, signature),
            key.multipart_verify(&parts, signature),
        ]
        .map(|verdict| verdict.is_ok())
    }

    let key = p256::ecdsa::SigningKey::from(secrets(4, 1)[0]);
    let prepared = p256::ecdsa::PreparedVerifyingKey::new(key.verifying_key());
    assert_eq!(prepared.verifying_key(), key.verifying_key());
    let signature: p256::ecdsa::Signature = key.sign(b"message");
    let of_sha512: p256::ecdsa::Signature = key.sign_prehash(&Sha512::digest(b"message")).unwrap();

    for (message, valid) in [(b"message", true), (b"massage", false)] {
        assert_eq!(verdicts(&prepared, message, &signature), [valid; 2]);
        assert_eq!(
            verdicts(&prepared, message, &signature.to_der()),
            [valid; 2]
        );
        let feed = |hash: &mut Sha512| {
            hash.update(message);
            Ok(())
        };
        assert_eq!(prepared.verify_digest(feed, &of_sha512).is_ok(), valid);
    }
}
