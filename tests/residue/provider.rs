//! The calls that rustls makes of the provider.

use crate::secrets::Secrets;
use crate::{Inputs, MESSAGE, Report, arch, check, element};
use rustls::SignatureScheme::{
    ECDSA_NISTP256_SHA256, ECDSA_NISTP384_SHA384, ECDSA_NISTP521_SHA512,
};
use rustls::crypto::KeyProvider;
use rustls::pki_types::PrivateKeyDer;
use rustls::{Error, sign::SigningKey};
use std::{hint::black_box, mem::ManuallyDrop, sync::Arc};
use tautochrone::NistCurve;
use tautochrone::keys::{Curve, PublicKey};
use tautochrone_rustls::key_exchange::{SECP256R1, SECP384R1, SECP521R1};

#[derive(Debug)]
struct NoBase;

impl KeyProvider for NoBase {
    fn load_private_key(&self, _: PrivateKeyDer<'static>) -> Result<Arc<dyn SigningKey>, Error> {
        unreachable!("the key is on one of our curves")
    }
}

pub fn tls<C: NistCurve>(Inputs { key, secrets, .. }: &Inputs<C>, report: &mut Report) {
    let (group, scheme) = match key.curve() {
        Curve::P256 => (SECP256R1, ECDSA_NISTP256_SHA256),
        Curve::P384 => (SECP384R1, ECDSA_NISTP384_SHA384),
        Curve::P521 => (SECP521R1, ECDSA_NISTP521_SHA512),
    };
    let loader = tautochrone_rustls::key_provider(&NoBase);
    let der = PrivateKeyDer::Pkcs8(key.to_pkcs8_der().to_vec().into());
    let loaded = loader.load_private_key(der.clone_key()).unwrap();
    let signer = loaded.choose_scheme(&[scheme]).unwrap();
    check!(
        report,
        secrets,
        each gives Ok(_),
        loader.load_private_key(der),
        signer.sign(MESSAGE)
    );

    // An exchange does not reveal its secret, so the search recognises it by its public key.
    let mut share = Vec::new();
    let residue = arch::observe(
        #[inline(always)]
        || group.start(),
        |exchange| share = exchange.as_ref().unwrap().pub_key().to_vec(),
    );
    report.add("starting an exchange", &Secrets::default(), &residue);
    assert_eq!(find_secret_of::<C>(&share, &residue), [""; 0]);

    let exchange = group.start().unwrap();
    let (share, own) = (
        exchange.pub_key().to_vec(),
        key.public_key().to_sec1_bytes(false),
    );
    let shared = key.diffie_hellman(&PublicKey::from_sec1_bytes(key.curve(), &share).unwrap());
    let shared = element::<C>(shared.unwrap().raw_secret_bytes());
    let residue = arch::observe(
        #[inline(always)]
        || exchange.complete(&own),
        |secret| {
            assert_eq!(
                secret.as_ref().unwrap().secret_bytes(),
                &shared.to_bytes()[..]
            )
        },
    );
    let secrets = Secrets::default().with("shared secret", &shared);
    report.add("completing an exchange", &secrets, &residue);
    assert_eq!(find_secret_of::<C>(&share, &residue), [""; 0]);
}

/// `find_secret_of` can succeed: it finds a key that was freed unwiped, after a block of odd size.
pub fn planted_exchange_secret<C: NistCurve>(Inputs { key, .. }: &Inputs<C>, _: &mut Report) {
    let planted = (vec![1u8; 3], Box::new(ManuallyDrop::new(key.clone())));
    let residue = arch::observe(
        #[inline(always)]
        || drop(black_box(planted)),
        |_| {},
    );
    let public = key.public_key().to_sec1_bytes(false);
    assert!(find_secret_of::<C>(&public, &residue).contains(&"in freed memory"));
}

/// Each place that has the secret of this public key, in aligned words as a key holds it.
fn find_secret_of<C: NistCurve>(public: &[u8], residue: &arch::Residue) -> Vec<&'static str> {
    use tautochrone::elliptic_curve::{Group, point::AffineCoordinates};
    use tautochrone::{ProjectivePoint, Scalar};

    const WORD: usize = size_of::<usize>();
    let (size, mut found) = (public.len() / 2, Vec::new());
    for (place, bytes) in residue.places() {
        let words: Vec<_> = bytes
            .as_chunks()
            .0
            .iter()
            .map(|word| usize::from_ne_bytes(*word))
            .collect();
        let blank = [0, usize::from_ne_bytes([arch::PAINT; WORD])];
        for words in words.windows(size.div_ceil(WORD)) {
            if words[..size / WORD].iter().any(|word| blank.contains(word)) {
                continue;
            }
            let big: Vec<_> = words
                .iter()
                .rev()
                .flat_map(|word| word.to_be_bytes())
                .collect();
            if let Some(k) = Scalar::<C>::from_slice(&big[big.len() - size..]) {
                let x = ProjectivePoint::<C>::mul_by_generator(&k).to_affine().x();
                if x[..] == public[1..][..size] {
                    found.push(place);
                }
            }
        }
    }
    found
}
