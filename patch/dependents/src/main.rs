//! Prints a line for each job: its name, a tab, and the bytes that it made. With `--time`, the
//! microseconds that it took instead.
//!
//! Nothing here names tautochrone. Every input is fixed, so any build must print the same bytes.

use hpke::kem::{DhP256HkdfSha256, DhP384HkdfSha384, DhP521HkdfSha512};
use hpke::{Kem, OpModeR, OpModeS, Serializable, aead::AesGcm128, kdf::HkdfSha256};
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use p256::pkcs8::EncodePrivateKey;
use rand::{SeedableRng, rngs::StdRng};
use serde_json::{Value, json};
use ssh_key::{EcdsaCurve, HashAlg, PrivateKey};
use std::time::{Duration, Instant};
use std::{env, error::Error, hint::black_box};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Job = (String, Box<dyn Fn() -> Result<Vec<u8>>>);

const MESSAGE: &[u8] = b"every descent takes the same time";

fn rng() -> StdRng {
    StdRng::seed_from_u64(1673)
}

fn tokens(algorithm: Algorithm, pkcs8: &[u8], point: &[u8]) -> Job {
    let (issuing, checking) = (
        EncodingKey::from_ec_der(pkcs8),
        DecodingKey::from_ec_der(point),
    );
    let (header, validation) = (Header::new(algorithm), Validation::new(algorithm));
    let claims = json!({"sub": "billing-service", "exp": 32_503_680_000_u64});
    let job = move || {
        let token = jsonwebtoken::encode(&header, &claims, &issuing)?;
        assert_eq!(
            jsonwebtoken::decode::<Value>(&token, &checking, &validation)?.claims,
            claims
        );
        Ok(token.into())
    };
    (
        format!("jsonwebtoken: issue and check {algorithm:?}"),
        Box::new(job),
    )
}

fn sealing<K: Kem + 'static>(curve: &str) -> Job {
    let (secret, public) = K::derive_keypair(&[7; 66]);
    let job = move || {
        let (encapsulated, sealed) = hpke::single_shot_seal_with_rng::<AesGcm128, HkdfSha256, K>(
            &OpModeS::Base,
            &public,
            b"",
            MESSAGE,
            b"",
            &mut rng(),
        )?;
        let opened = hpke::single_shot_open::<AesGcm128, HkdfSha256, K>(
            &OpModeR::Base,
            &secret,
            &encapsulated,
            b"",
            &sealed,
            b"",
        )?;
        assert_eq!(opened, MESSAGE);
        Ok([&encapsulated.to_bytes()[..], &sealed].concat())
    };
    (format!("hpke: seal and open on {curve}"), Box::new(job))
}

fn ssh_signatures(curve: EcdsaCurve) -> Result<Job> {
    let key = PrivateKey::random(&mut rng(), ssh_key::Algorithm::Ecdsa { curve })?;
    let job = move || {
        let signature = key.sign("file", HashAlg::Sha512, MESSAGE)?;
        key.public_key().verify("file", MESSAGE, &signature)?;
        Ok(signature.to_pem(Default::default())?.into())
    };
    Ok((
        format!("ssh-key: sign and verify on {curve}"),
        Box::new(job),
    ))
}

fn noise_handshake() -> Result<Vec<u8>> {
    let party = |secrets: &'static [[u8; 32]; 2]| -> Result<_> {
        let builder = snow::Builder::new("Noise_XX_P256_AESGCM_SHA256".parse()?);
        Ok(builder
            .local_private_key(&secrets[0])?
            .fixed_ephemeral_key_for_testing_only(&secrets[1]))
    };
    let mut parties = [
        party(&[[1; 32], [2; 32]])?.build_initiator()?,
        party(&[[3; 32], [4; 32]])?.build_responder()?,
    ];
    let (mut sent, mut received) = ([0; 512], [0; 512]);
    while !parties[0].is_handshake_finished() {
        let length = parties[0].write_message(MESSAGE, &mut sent)?;
        let length = parties[1].read_message(&sent[..length], &mut received)?;
        assert_eq!(&received[..length], MESSAGE);
        parties.reverse();
    }
    Ok(parties[0].get_handshake_hash().into())
}

fn jobs() -> Result<Vec<Job>> {
    let (small, large) = (
        p256::SecretKey::from_slice(&[7; 32])?,
        p384::SecretKey::from_slice(&[7; 48])?,
    );
    Ok(vec![
        tokens(
            Algorithm::ES256,
            small.to_pkcs8_der()?.as_bytes(),
            &small.public_key().to_sec1_bytes(),
        ),
        tokens(
            Algorithm::ES384,
            large.to_pkcs8_der()?.as_bytes(),
            &large.public_key().to_sec1_bytes(),
        ),
        sealing::<DhP256HkdfSha256>("P-256"),
        sealing::<DhP384HkdfSha384>("P-384"),
        sealing::<DhP521HkdfSha512>("P-521"),
        ssh_signatures(EcdsaCurve::NistP256)?,
        ssh_signatures(EcdsaCurve::NistP384)?,
        ssh_signatures(EcdsaCurve::NistP521)?,
        (
            "snow: an XX handshake on P-256".into(),
            Box::new(noise_handshake),
        ),
    ])
}

/// The median over a fifth of a second.
fn microseconds(job: &dyn Fn() -> Result<Vec<u8>>) -> Result<f64> {
    let (start, mut times) = (Instant::now(), Vec::new());
    while start.elapsed() < Duration::from_millis(200) {
        let before = Instant::now();
        black_box(job()?);
        times.push(before.elapsed());
    }
    times.sort();
    Ok(times[times.len() / 2].as_secs_f64() * 1e6)
}

fn main() -> Result<()> {
    let is_timed = env::args().any(|argument| argument == "--time");
    for (name, job) in jobs()? {
        if is_timed {
            println!("{name}\t{:.1}", microseconds(&job)?);
        } else {
            println!("{name}\t{}", hex::encode(job()?));
        }
    }
    Ok(())
}
