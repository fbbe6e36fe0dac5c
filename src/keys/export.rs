//! Writing keys: always a named curve, a full-width secret and an uncompressed point.

use super::{PrivateKey, PublicKey, Result, encryption};
use crate::ops::scrub::{Coding, Converting, Encrypting, scrubbed_on_any_curve};
use alloc::{format, string::String, vec::Vec};
use base64ct::{Base64UrlUnpadded, Encoding};
#[cfg(feature = "getrandom")]
use elliptic_curve::common::getrandom::SysRng;
use elliptic_curve::sec1::ToSec1Point;
use pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding, der::pem};
use rand_core::TryCryptoRng;
use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

const FITS: &str = "a key is far below the encoder's limits";

fn to_pem(label: &str, der: &[u8]) -> String {
    pem::encode_string(label, LineEnding::LF, der).expect(FITS)
}

/// Runs an encoder of private keys, and erases the stack that it used.
pub(super) fn writing<R>(encode: impl FnOnce() -> R) -> R {
    scrubbed_on_any_curve::<Coding, _>(encode)
}

impl PrivateKey {
    /// The bare secret, big-endian.
    #[must_use]
    pub fn to_secret_bytes(&self) -> Zeroizing<Vec<u8>> {
        scrubbed_on_any_curve::<Converting, _>(|| with_typed!(self, key => key.to_bytes().to_vec()))
            .into()
    }

    /// PKCS#8, as DER.
    #[must_use]
    pub fn to_pkcs8_der(&self) -> Zeroizing<Vec<u8>> {
        writing(|| self.pkcs8())
    }

    fn pkcs8(&self) -> Zeroizing<Vec<u8>> {
        let document = with_typed!(self, key => key.to_pkcs8_der());
        document.expect(FITS).to_bytes()
    }

    /// PKCS#8, as a `PRIVATE KEY` block: the form that most programs expect.
    #[must_use]
    pub fn to_pkcs8_pem(&self) -> Zeroizing<String> {
        writing(|| to_pem("PRIVATE KEY", &self.pkcs8()).into())
    }

    /// Password-protected PKCS#8, as DER: AES-256-CBC under 600,000 rounds of PBKDF2-HMAC-SHA-256.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`](super::Error::Randomness) if the system has none to give.
    #[cfg(feature = "getrandom")]
    pub fn to_encrypted_pkcs8_der(&self, password: impl AsRef<[u8]>) -> Result<Vec<u8>> {
        self.to_encrypted_pkcs8_der_with_rng(&mut SysRng, password)
    }

    /// Password-protected PKCS#8, as an `ENCRYPTED PRIVATE KEY` block.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`](super::Error::Randomness) if the system has none to give.
    #[cfg(feature = "getrandom")]
    pub fn to_encrypted_pkcs8_pem(&self, password: impl AsRef<[u8]>) -> Result<String> {
        self.to_encrypted_pkcs8_pem_with_rng(&mut SysRng, password)
    }

    /// Password-protected PKCS#8 as DER, with the salt and IV from `rng`.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`](super::Error::Randomness) if `rng` fails.
    pub fn to_encrypted_pkcs8_der_with_rng(
        &self,
        rng: &mut impl TryCryptoRng,
        password: impl AsRef<[u8]>,
    ) -> Result<Vec<u8>> {
        scrubbed_on_any_curve::<Encrypting, _>(|| {
            encryption::encrypt(&self.pkcs8(), password.as_ref(), rng)
        })
    }

    /// Password-protected PKCS#8 as PEM, with the salt and IV from `rng`.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`](super::Error::Randomness) if `rng` fails.
    pub fn to_encrypted_pkcs8_pem_with_rng(
        &self,
        rng: &mut impl TryCryptoRng,
        password: impl AsRef<[u8]>,
    ) -> Result<String> {
        let der = self.to_encrypted_pkcs8_der_with_rng(rng, password)?;
        Ok(to_pem("ENCRYPTED PRIVATE KEY", &der))
    }

    /// SEC1's `ECPrivateKey`, as DER.
    #[must_use]
    pub fn to_sec1_der(&self) -> Zeroizing<Vec<u8>> {
        writing(|| self.sec1())
    }

    fn sec1(&self) -> Zeroizing<Vec<u8>> {
        with_typed!(self, key => key.to_sec1_der()).expect(FITS)
    }

    /// SEC1's `ECPrivateKey`, as an `EC PRIVATE KEY` block.
    #[must_use]
    pub fn to_sec1_pem(&self) -> Zeroizing<String> {
        writing(|| to_pem("EC PRIVATE KEY", &self.sec1()).into())
    }

    /// A JWK with the members `crv`, `kty`, `x`, `y` and `d`.
    #[must_use]
    pub fn to_jwk(&self) -> Zeroizing<String> {
        let public = self.public_key().to_jwk();
        scrubbed_on_any_curve::<Converting, _>(|| {
            let secret = Zeroizing::new(Base64UrlUnpadded::encode_string(&self.to_secret_bytes()));
            // `concat` allocates once, where `format!` would leave copies behind as it grew.
            [public.trim_end_matches('}'), r#","d":""#, &secret, r#""}"#]
                .concat()
                .into()
        })
    }
}

impl PublicKey {
    /// The bare point.
    #[must_use]
    pub fn to_sec1_bytes(&self, compress: bool) -> Vec<u8> {
        with_typed!(self, key => key.to_sec1_point(compress).as_bytes().to_vec())
    }

    /// SubjectPublicKeyInfo, as DER.
    #[must_use]
    pub fn to_der(&self) -> Vec<u8> {
        let document = with_typed!(self, key => key.to_public_key_der());
        document.expect(FITS).into_vec()
    }

    /// SubjectPublicKeyInfo, as a `PUBLIC KEY` block.
    #[must_use]
    pub fn to_pem(&self) -> String {
        to_pem("PUBLIC KEY", &self.to_der())
    }

    /// A JWK in the canonical form of RFC 7638: `crv`, `kty`, `x` and `y`, with no spaces.
    #[must_use]
    pub fn to_jwk(&self) -> String {
        let (curve, point) = (self.curve(), self.to_sec1_bytes(false));
        let (x, y) = point[1..].split_at(curve.size());
        let [x, y] = [x, y].map(Base64UrlUnpadded::encode_string);
        format!(r#"{{"crv":"{curve}","kty":"EC","x":"{x}","y":"{y}"}}"#)
    }

    /// The RFC 7638 thumbprint under SHA-256, in base64url: the usual `kid` of a JWK.
    #[must_use]
    pub fn thumbprint(&self) -> String {
        Base64UrlUnpadded::encode_string(&Sha256::digest(self.to_jwk()))
    }
}
