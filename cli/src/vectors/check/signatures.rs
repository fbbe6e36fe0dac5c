//! ECDSA.

use super::{
    Checked, TestedCurve,
    values::{nonzero_scalar, public_key, refused, same, same_or_refused, uncompressed},
};
use crate::vectors::{
    case::{NonceHash, Signing, Verification},
    hash::with_hash,
};
use ecdsa::{
    RecoveryId, Signature, SigningKey, VerifyingKey,
    hazmat::{sign_prehashed, sign_prehashed_rfc6979},
    signature::hazmat::{PrehashSigner, PrehashVerifier},
};

/// The library does not reveal an RFC 6979 nonce. So this signs with the stated nonce and with the
/// derived one, and requires the stated signature from both.
pub fn signing<C: TestedCurve>(claim: &Signing) -> Checked {
    let (secret, nonce) = (
        nonzero_scalar::<C>(&claim.secret)?,
        nonzero_scalar::<C>(&claim.nonce)?,
    );
    let compare = |what, signature: Option<Signature<C>>| {
        same_or_refused(
            what,
            signature.map(|signature| signature.to_bytes()),
            claim.signature.as_deref(),
        )
    };
    let given = sign_prehashed::<C>(&secret, &nonce, &claim.digest).ok();
    compare("signature", given.map(|(signature, _)| signature))?;

    let derived = match claim.derived_with {
        None => return Ok(()),
        // The nonce generator asserts that it has some input.
        Some(_) if claim.digest.is_empty() => None,
        Some(NonceHash::OfCurve) => SigningKey::from(secret).sign_prehash(&claim.digest).ok(),
        Some(NonceHash::Named(hash)) => Some(
            with_hash!(hash, D => sign_prehashed_rfc6979::<C, D>(&secret, &claim.digest, &[]).0),
        ),
    };
    compare("RFC 6979 signature", derived)
}

pub fn verification<C: TestedCurve>(claim: &Verification) -> Checked {
    let key = VerifyingKey::from(public_key::<C>(&claim.public)?);
    let signature = Signature::<C>::from_slice(&claim.signature).map_err(|_| refused("r or s"))?;
    key.verify_prehash(&claim.digest, &signature)
        .map_err(|_| "the signature does not verify")?;

    let Some(id) = claim.recovery_id else {
        return Ok(());
    };
    let recovered = RecoveryId::from_byte(id)
        .and_then(|id| VerifyingKey::recover_from_prehash(&claim.digest, &signature, id).ok())
        .ok_or_else(|| refused("to recover the key"))?;
    same(
        "recovered key",
        uncompressed::<C>(*recovered.as_affine()),
        &claim.public,
    )
}
