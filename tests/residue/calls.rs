//! No call leaves a secret on the stack below its caller, in a vector register, or in freed memory.
//!
//! The depth of a call depends on the back end and the optimisation level. `tools/stack/check` runs
//! these tests on each.

#![cfg(unix)]

mod arch;
mod provider;
mod secrets;

use ecdsa::signature::Signer;
use ecdsa::{Signature, SigningKey};
use rand::{SeedableRng, rngs::StdRng};
use secrets::Secrets;
use std::hint::black_box;
use tautochrone::elliptic_curve::ops::{BatchInvert, LinearCombination, Reduce};
use tautochrone::elliptic_curve::point::{AffineCoordinates, BatchNormalize};
use tautochrone::elliptic_curve::{FieldBytes, Generate, Group, NonZeroScalar, SecretKey};
use tautochrone::keys::Error::{SeveralPrivateKeys, Truncated};
use tautochrone::keys::{self, Hash, Key, Loader, PrivateKey};
use tautochrone::{FieldElement, NistCurve, ProjectivePoint, Scalar, batch, scrub_after};
use tautochrone::{p256::NistP256, p384::NistP384, p521::NistP521};

const MESSAGE: &[u8] = b"every descent takes the same time";

/// Observes each call, and adds what it left of the secrets to the report.
///
/// A call that fails early may never meet the secret, so a fallible one states its outcome.
macro_rules! check {
    ($report:expr, $secrets:expr, each gives $outcome:pat, $($call:expr),+ $(,)?) => {$({
        let residue = crate::arch::observe(#[inline(always)] || $call, |result| {
            #[allow(irrefutable_let_patterns, reason = "some calls cannot fail")]
            let $outcome = result else {
                panic!("{} does not give {}", stringify!($call), stringify!($outcome));
            };
        });
        $report.add(stringify!($call), &$secrets, &residue);
    })+};
    ($report:expr, $secrets:expr, $($call:expr),+ $(,)?) => {
        check!($report, $secrets, each gives _, $($call),+)
    };
}
use check;

/// Fails when dropped, if it has any fault.
#[derive(Default)]
struct Report(Vec<String>);

impl Report {
    fn add(&mut self, call: &str, secrets: &Secrets, residue: &arch::Residue) {
        let faults = secrets.faults(residue).into_iter();
        self.0
            .extend(faults.map(|fault| format!("after {call}, {fault}")));
    }
}

impl Drop for Report {
    fn drop(&mut self) {
        let backend = tautochrone::backend();
        assert!(
            self.0.is_empty() || std::thread::panicking(),
            "on {backend}:\n{}",
            self.0.join("\n")
        );
    }
}

/// A key in each of its types, a peer, and the secrets that their calls meet.
struct Inputs<C: NistCurve> {
    key: PrivateKey,
    signer: SigningKey<C>,
    scalar: NonZeroScalar<C>,
    peer: keys::PublicKey,
    peer_point: ProjectivePoint<C>,
    secrets: Secrets,
}

fn rng() -> StdRng {
    StdRng::seed_from_u64(1673)
}

fn element<C: NistCurve>(bytes: &[u8]) -> FieldElement<C> {
    FieldElement::<C>::from_slice(bytes).unwrap()
}

impl<C: NistCurve> Inputs<C> {
    fn new() -> Self {
        let [secret, other] = {
            let mut rng = rng();
            [(); 2].map(|()| SecretKey::<C>::generate_from_rng(&mut rng))
        };
        let (key, scalar) = (PrivateKey::from(secret.clone()), secret.to_nonzero_scalar());
        let peer_point = other.public_key().to_projective();
        let shared = element::<C>(&(peer_point * *scalar).to_affine().x());
        let mut secrets = Secrets::default()
            .with("key", &*scalar)
            .with("shared secret", &shared);
        for hash in [Hash::Sha256, Hash::Sha384, Hash::Sha512] {
            let digest = hash.digest(MESSAGE);
            let signature = Signature::from_slice(key.sign_digest(&digest).as_raw()).unwrap();
            let nonce = nonce::<C>(&scalar, digest.as_bytes(), &signature);
            let inverse = nonce.invert().unwrap();
            secrets = secrets
                .with("nonce", &nonce)
                .with("nonce's inverse", &inverse);
        }
        let (signer, peer) = (secret.into(), other.public_key().into());
        Self {
            key,
            signer,
            scalar,
            peer,
            peer_point,
            secrets,
        }
    }
}

/// k = (z + r·d)/s.
fn nonce<C: NistCurve>(key: &Scalar<C>, digest: &[u8], signature: &Signature<C>) -> Scalar<C> {
    let mut z = FieldBytes::<C>::default();
    let (width, kept) = (z.len(), digest.len().min(z.len()));
    z[width - kept..].copy_from_slice(&digest[..kept]);
    let (r, s) = signature.split_scalars();
    let nonce = (Scalar::<C>::reduce(&z) + *r * key) * Scalar::<C>::invert(&s).unwrap();
    let x = ProjectivePoint::<C>::mul_by_generator(&nonce)
        .to_affine()
        .x();
    assert_eq!(Scalar::<C>::reduce(&x), *r);
    nonce
}

macro_rules! on_each_curve {
    ($($test:ident),*) => {$(
        mod $test {
            use super::*;
            on_each_curve!(@curves $test, p256 NistP256, p384 NistP384, p521 NistP521);
        }
    )*};
    (@curves $test:ident, $($name:ident $curve:ident),*) => {$(
        #[test]
        fn $name() {
            $test(&Inputs::<$curve>::new(), &mut Report::default());
        }
    )*};
}
use provider::{planted_exchange_secret, tls};
on_each_curve!(
    loading,
    exporting,
    operations,
    batches,
    arithmetic,
    tls,
    planted_copies,
    planted_exchange_secret
);

fn loading<C: NistCurve>(Inputs { key, secrets, .. }: &Inputs<C>, report: &mut Report) {
    let (curve, bytes, mut seeded) = (key.curve(), key.to_secret_bytes(), rng());
    let (pem, der, jwk) = (key.to_pkcs8_pem(), key.to_sec1_der(), key.to_jwk());
    let clashing = [&*pem, &*PrivateKey::generate(curve).unwrap().to_sec1_pem()]
        .map(String::as_str)
        .concat();
    let utf16: Vec<_> = format!("\u{feff}{}", *pem)
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let member = format!(r#"{{"a": [{{"b": {:?}}}]}}"#, *pem);
    let (in_hex, bare) = (hex(member.as_bytes()), hex(&bytes));
    let named = jwk.replace('}', r#","kid":"a","key_ops":["sign"]}"#);
    check!(
        report,
        secrets,
        each gives Ok(_),
        keys::KeySet::load(&named),
        PrivateKey::load(&member),
        PrivateKey::load(&in_hex),
        Loader::new().curve(curve).load(&bare),
        Loader::new().kid("a").load(&named),
        PrivateKey::from_secret_bytes(curve, &bytes),
        PrivateKey::load(&pem),
        PrivateKey::load(&der),
        PrivateKey::load(&jwk),
        PrivateKey::load(&utf16),
        PrivateKey::load_with_password(&pem, "unused"),
        Key::load(&pem),
        keys::PublicKey::load(&pem),
    );
    check!(report, secrets, each gives Err(SeveralPrivateKeys), PrivateKey::load(&clashing));
    let cut = &pem[..pem.len() - 40];
    check!(report, secrets, each gives Err(Truncated), PrivateKey::load(cut));
    check!(
        report,
        secrets,
        PrivateKey::generate_from_rng(curve, &mut seeded),
        // Dropping these frees the enum's unused bytes too.
        scrub_after(|| Box::new(PrivateKey::load(&pem).unwrap())),
        scrub_after(|| Box::new(PrivateKey::from_secret_bytes(curve, &bytes).unwrap())),
    );

    let mut generated = None;
    let residue = arch::observe(
        #[inline(always)]
        || PrivateKey::generate(curve),
        |key| generated = Scalar::<C>::from_slice(&key.as_ref().unwrap().to_secret_bytes()),
    );
    report.add(
        "generate",
        &Secrets::default().with("key", &generated.unwrap()),
        &residue,
    );
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn exporting<C: NistCurve>(Inputs { key, secrets, .. }: &Inputs<C>, report: &mut Report) {
    check!(
        report,
        secrets,
        key.to_secret_bytes(),
        key.to_pkcs8_der(),
        key.to_pkcs8_pem(),
        key.to_sec1_der(),
        key.to_sec1_pem(),
        key.to_jwk(),
        key.to_jwk_with(&keys::JwkParameters::default()),
    );
}

/// This is slow, and the same on every curve, so it runs only on the one with the largest frames.
#[test]
fn passwords() {
    let Inputs { key, secrets, .. } = &Inputs::<NistP521>::new();
    let (mut report, mut file) = (Report::default(), String::new());
    let residue = arch::observe(
        #[inline(always)]
        || key.to_encrypted_pkcs8_pem("password"),
        |written| file = written.clone().unwrap(),
    );
    report.add("encrypting", secrets, &residue);
    check!(
        report,
        secrets,
        each gives Ok(_),
        PrivateKey::load_with_password(&file, "password")
    );
}

fn operations<C: NistCurve>(inputs: &Inputs<C>, report: &mut Report) {
    let Inputs {
        key,
        signer,
        peer,
        secrets,
        ..
    } = inputs;
    check!(
        report,
        secrets,
        key.public_key(),
        key.sign(MESSAGE),
        scrub_after(|| -> Signature<C> { signer.sign(MESSAGE) }),
    );
    check!(report, secrets, each gives Ok(_), key.diffie_hellman(peer));
    let shared = key.diffie_hellman(peer).unwrap();
    for digest in [Hash::Sha256, Hash::Sha384, Hash::Sha512].map(|hash| hash.digest(MESSAGE)) {
        check!(report, secrets, key.sign_digest(&digest));
        check!(
            report,
            secrets,
            each gives Ok(()),
            shared.derive_key(digest.hash(), b"salt", b"info", &mut [0; 100]),
        );
    }
}

fn batches<C: NistCurve>(inputs: &Inputs<C>, report: &mut Report) {
    let Inputs {
        key,
        signer,
        scalar,
        secrets,
        ..
    } = inputs;
    let peer = inputs.peer_point.try_into().unwrap();
    let digest = key.curve().default_hash().digest(MESSAGE);
    for length in [1, 2, 3, 9, 40] {
        let (scalars, pairs) = (vec![*scalar; length], vec![(scalar, &peer); length]);
        let (messages, digests) = (vec![MESSAGE; length], vec![digest.as_bytes(); length]);
        check!(
            report,
            secrets,
            batch::public_keys(&scalars),
            batch::diffie_hellman(&pairs),
            batch::sign(signer, &messages),
            batch::sign_prehash(signer, &digests),
        );
    }
}

/// The arithmetic that `SecretKey`, `SigningKey` and the ecosystem's other generic types call.
fn arithmetic<C: NistCurve>(inputs: &Inputs<C>, report: &mut Report) {
    let (k, p) = (&*inputs.scalar, &inputs.peer_point);
    let inverse = k.invert().unwrap();
    let secrets = inputs.secrets.clone().with("inverse", &inverse);
    let (products, mut elements, mut scratch) = ([p * k; 3], [*k; 3], [*k; 3]);
    check!(
        report,
        secrets,
        ProjectivePoint::<C>::mul_by_generator(k),
        p * k,
        k.invert(),
        k.invert_by_chain(),
        products[0].to_affine(),
        ProjectivePoint::<C>::batch_normalize(&products),
        Scalar::<C>::batch_invert_in_place(&mut elements, &mut scratch),
    );
    for length in [1, 2, 3, 6, 9, 17] {
        let terms = vec![(*p, *k); length];
        check!(report, secrets, ProjectivePoint::<C>::lincomb(&terms[..]));
    }
}

/// The search can fail: it finds a copy in each place and form, and frames that were not erased.
fn planted_copies<C: NistCurve>(inputs: &Inputs<C>, _: &mut Report) {
    #[inline(never)]
    fn on_stack<T: Copy, const N: usize>(value: &T) {
        black_box(&mut [*value; N]);
    }
    macro_rules! finds {
        ($fault:expr, $call:expr) => {
            let faults = inputs.secrets.faults(&arch::observe(
                #[inline(always)]
                || $call,
                |_| {},
            ));
            assert!(
                faults.iter().any(|fault| fault.contains($fault)),
                "{}: {faults:?}",
                $fault
            );
        };
    }
    let (k, big) = (
        *inputs.scalar,
        *inputs.key.to_secret_bytes().last_chunk::<16>().unwrap(),
    );
    let little = u128::from_be_bytes(big).to_le_bytes();

    finds!("big-endian) is on the stack", on_stack::<_, 16>(&big));
    finds!("little-endian) is on the stack", on_stack::<_, 16>(&little));
    finds!("key (Montgomery", on_stack::<_, 16>(&k));
    finds!("is in freed memory", drop(black_box(Box::new(k))));
    finds!(
        "base64) is in freed memory",
        inputs.key.to_pkcs8_pem().to_string()
    );
    finds!("not erased", on_stack::<_, 4096>(&1u8));
    // The typed key's nonce is in the `ecdsa` crate's frames, which nothing erases.
    finds!(
        "is on the stack",
        Signer::<Signature<C>>::sign(&inputs.signer, MESSAGE)
    );
    #[cfg(target_arch = "x86_64")]
    finds!("is in a register", arch::load_register(&big));
}
