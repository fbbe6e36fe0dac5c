//! `C: NistCurve` is the only bound that generic code needs, and this crate its only dependency.

use std::error::Error;
use tautochrone::ecdsa::signature::{Signer, Verifier};
use tautochrone::ecdsa::{PreparedVerifyingKey, Signature, SigningKey, VerifyingKey, der};
use tautochrone::elliptic_curve::pkcs8::spki::SignatureAlgorithmIdentifier;
use tautochrone::elliptic_curve::pkcs8::{
    DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding,
};
use tautochrone::elliptic_curve::{Generate, PublicKey, SecretKey, ecdh};
use tautochrone::{NistCurve, batch, keys};

const MESSAGE: &[u8] = b"message";

fn signs_and_encodes<C: NistCurve>() -> Result<(), Box<dyn Error>> {
    let key = SigningKey::<C>::generate();
    let signature: Signature<C> = key.sign(MESSAGE);
    assert_eq!(
        Signature::from_der(signature.to_der().as_bytes())?,
        signature
    );
    let encoded: der::Signature<C> = key.sign(MESSAGE);
    key.verifying_key().verify(MESSAGE, &encoded)?;
    PreparedVerifyingKey::new(key.verifying_key()).verify(MESSAGE, &encoded)?;
    let algorithm = SigningKey::<C>::SIGNATURE_ALGORITHM_IDENTIFIER.oid;
    let ecdsa_with_its_hash = match keys::Curve::of::<C>() {
        keys::Curve::P256 => "1.2.840.10045.4.3.2",
        keys::Curve::P384 => "1.2.840.10045.4.3.3",
        keys::Curve::P521 => "1.2.840.10045.4.3.4",
    };
    assert_eq!(algorithm.to_string(), ecdsa_with_its_hash);

    assert_eq!(
        SigningKey::from_pkcs8_pem(&key.to_pkcs8_pem(LineEnding::LF)?)?,
        key
    );
    let public = key.verifying_key();
    assert_eq!(
        VerifyingKey::from_public_key_pem(&public.to_public_key_pem(LineEnding::LF)?)?,
        *public
    );
    assert_eq!(
        VerifyingKey::from_sec1_bytes(&public.to_sec1_bytes())?,
        *public
    );
    let secret = SecretKey::from(&key);
    assert_eq!(
        SecretKey::from_sec1_pem(&secret.to_sec1_pem(LineEnding::LF)?)?,
        secret
    );
    Ok(())
}

fn loads<C: NistCurve>() -> Result<(), Box<dyn Error>> {
    let secret = SecretKey::<C>::generate();
    let loaded = keys::PrivateKey::load(secret.to_pkcs8_der()?.as_bytes())?;
    assert_eq!(loaded.curve(), keys::Curve::of::<C>());
    assert_eq!(SecretKey::try_from(&loaded)?, secret);
    assert_eq!(
        PublicKey::try_from(&loaded.public_key())?,
        secret.public_key()
    );

    let key = SigningKey::<C>::try_from(&loaded)?;
    let signature: Signature<C> = key.sign(MESSAGE);
    assert_eq!(Signature::try_from(&loaded.sign(MESSAGE))?, signature);
    keys::PublicKey::from(*key.verifying_key()).verify(MESSAGE, &signature.into())?;
    assert_eq!(keys::PrivateKey::from(key), loaded);
    Ok(())
}

fn batches<C: NistCurve>() -> Result<(), Box<dyn Error>> {
    let key = SigningKey::<C>::generate();
    let messages: Vec<_> = (0..9).map(|number| format!("message {number}")).collect();
    let signatures = batch::sign_each(&key, &messages);
    let mut items: Vec<_> = (messages.into_iter().zip(signatures))
        .map(|(message, signature)| (key.verifying_key(), message, signature))
        .collect();
    items[4].1.push('!');
    let refused: Vec<_> = batch::verify_each(&items)
        .iter()
        .map(Result::is_err)
        .collect();
    assert_eq!(refused, (0..9).map(|index| index == 4).collect::<Vec<_>>());

    let (secret, peer) = (
        key.as_nonzero_scalar(),
        SecretKey::<C>::generate().public_key(),
    );
    assert_eq!(
        batch::diffie_hellman(&[(secret, &peer)])[0].raw_secret_bytes(),
        ecdh::diffie_hellman(secret, peer.as_affine()).raw_secret_bytes()
    );
    Ok(())
}

test_support::test_each_curve!(signs_and_encodes, loads, batches);
