//! ECDSA keys, for servers and for clients with certificates.

use crate::{cache::Cache, names::Names};
use rustls::crypto::{CryptoProvider, KeyProvider};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, SubjectPublicKeyInfoDer};
use rustls::server::ParsedCertificate;
use rustls::sign::{CertifiedKey, Signer, SigningKey};
use rustls::{Error, InconsistentKeys, SignatureAlgorithm, SignatureScheme};
use std::{fmt, ptr, sync::Arc};
use tautochrone::elliptic_curve::subtle::{Choice, ConstantTimeEq};
use tautochrone::keys::{self, PrivateKey, PublicKey};
use tautochrone::scrub_after;
use zeroize::Zeroize;

/// Loads private keys on P-256, P-384 and P-521, and offers every other key to `base`.
///
/// A key whose file has a compressed point reports no public key, so rustls does not compare it
/// with its certificate. [`certified_key`] does.
#[must_use]
pub fn key_provider(base: &'static dyn KeyProvider) -> &'static dyn KeyProvider {
    static MADE: Cache<&dyn KeyProvider, &Loader> = Cache::new();
    let make = || &*Box::leak(Box::new(Loader { base }));
    MADE.get(base, |earlier| ptr::eq(*earlier, base), make)
}

/// Pairs a key with its certificate chain, whether the point in either is compressed or not.
///
/// [`CertifiedKey::from_der`] and `with_single_cert` compare the two points' bytes, and this
/// compares their values. A key that is not on our curves goes to `provider`.
///
/// ```
/// use rustls::pki_types::{CertificateDer, PrivateKeyDer};
/// use rustls::{Error, ServerConfig, sign::SingleCertAndKey};
/// use std::sync::Arc;
///
/// fn config(
///     chain: Vec<CertificateDer<'static>>,
///     key: PrivateKeyDer<'static>,
/// ) -> Result<ServerConfig, Error> {
///     let builder = ServerConfig::builder().with_no_client_auth();
///     let key = tautochrone_rustls::certified_key(chain, key, builder.crypto_provider())?;
///     Ok(builder.with_cert_resolver(Arc::new(SingleCertAndKey::from(key))))
/// }
/// ```
///
/// # Errors
///
/// [`InconsistentKeys::KeyMismatch`] if the first certificate is for another key, or another
/// [`Error`] if the chain is empty or the key or that certificate cannot be read.
pub fn certified_key(
    chain: Vec<CertificateDer<'static>>,
    mut key: PrivateKeyDer<'static>,
    provider: &CryptoProvider,
) -> Result<CertifiedKey, Error> {
    let Ok(secret) = load(&key) else {
        return CertifiedKey::from_der(chain, key, provider);
    };
    key.zeroize();
    let leaf = chain.first().ok_or(Error::NoCertificatesPresented)?;
    let public = ParsedCertificate::try_from(leaf)?.subject_public_key_info();
    if PublicKey::load(&public) != Ok(secret.public_key()) {
        return Err(InconsistentKeys::KeyMismatch.into());
    }
    Ok(CertifiedKey::new(chain, Key::shared(secret, Some(public))))
}

/// Moves the key to the heap, where no later move copies it.
fn load(der: &PrivateKeyDer<'_>) -> Result<Arc<PrivateKey>, keys::Error> {
    scrub_after(|| PrivateKey::load(der.secret_der()).map(Arc::new))
}

#[derive(Debug)]
struct Loader {
    base: &'static dyn KeyProvider,
}

impl KeyProvider for Loader {
    fn load_private_key(
        &self,
        mut der: PrivateKeyDer<'static>,
    ) -> Result<Arc<dyn SigningKey>, Error> {
        match load(&der) {
            Ok(secret) => {
                // rustls compares the public key that we report with the certificate's, byte for
                // byte. A compressed key may have been certified in either form, so it reports none.
                let public = secret.public_key();
                let point = public.to_sec1_bytes(true);
                let compressed = scrub_after(|| contains(der.secret_der(), &point));
                der.zeroize();
                Ok(Key::shared(
                    secret,
                    (!compressed).then(|| public.to_der().into()),
                ))
            }
            // The base might take it, and sign with a weak key.
            Err(cause @ keys::Error::ShortSecret(_)) => {
                der.zeroize();
                Err(Error::General(cause.to_string()))
            }
            Err(keys::Error::OtherAlgorithm(_) | keys::Error::OtherCurve(_)) => {
                self.base.load_private_key(der)
            }
            // The base may have a format of its own, such as a handle to a key in hardware.
            Err(cause) => self
                .base
                .load_private_key(der)
                .map_err(|base| Error::General(format!("{cause} (base provider: {base})"))),
        }
    }
}

/// Searches in constant time, since `der` holds the secret.
fn contains(der: &[u8], point: &[u8]) -> bool {
    let matches = der.windows(point.len()).map(|window| window.ct_eq(point));
    matches
        .fold(Choice::from(0), |found, next| found | next)
        .into()
}

struct Key {
    secret: Secret,
    public: Option<SubjectPublicKeyInfoDer<'static>>,
}

impl Key {
    fn shared(
        secret: Arc<PrivateKey>,
        public: Option<SubjectPublicKeyInfoDer<'static>>,
    ) -> Arc<Self> {
        let secret = Secret(secret);
        Arc::new(Self { secret, public })
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Key").field(&self.secret.0).finish()
    }
}

/// Shared, so that a handshake makes no copy of it.
#[derive(Clone, Debug)]
struct Secret(Arc<PrivateKey>);

impl SigningKey for Key {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        offered
            .contains(&self.secret.scheme())
            .then(|| Box::new(self.secret.clone()) as _)
    }

    fn public_key(&self) -> Option<SubjectPublicKeyInfoDer<'_>> {
        self.public.clone()
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        SignatureAlgorithm::ECDSA
    }
}

impl Signer for Secret {
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(self.0.sign(message).to_der())
    }

    fn scheme(&self) -> SignatureScheme {
        Names::of(self.0.curve()).scheme
    }
}
