//! Checks ES256, ES384 and ES512 tokens against an issuer's JWK set, which also has an RSA key.
//!
//! With `--time`, in a release build, compares that with the typed prepared key.

use base64ct::{Base64UrlUnpadded as Base64, Encoding};
use serde_json::{Value, json};
use std::time::{Duration, Instant};
use std::{env, error::Error, hint::black_box};
use tautochrone::ecdsa::{self, PreparedVerifyingKey, signature::Verifier};
use tautochrone::keys::{Curve, KeySet, PreparedPublicKey, PrivateKey, Signature};
use tautochrone::{NistCurve, p256::NistP256, p384::NistP384, p521::NistP521};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Gateway(KeySet<PreparedPublicKey>);

impl Gateway {
    fn new(published: &str) -> Result<Self> {
        Ok(Self(KeySet::load(published)?.prepare()?))
    }

    /// The claims of a token that the issuer signed. The caller checks its expiry and audience.
    fn claims(&self, token: &str) -> Result<Vec<u8>> {
        let token = Token::parse(token)?;
        let Header { kid, alg, .. } = &token.header;
        let key = self.0.select(kid.as_deref(), alg)?;
        let signature = Signature::from_raw(key.curve(), &token.signature)?;
        key.verify(token.signed, &signature)?;
        Ok(token.claims)
    }
}

/// RFC 7515's compact form.
struct Token<'a> {
    header: Header,
    signed: &'a [u8],
    claims: Vec<u8>,
    signature: Vec<u8>,
}

#[derive(serde::Deserialize)]
struct Header {
    alg: String,
    kid: Option<String>,
    crit: Option<Value>,
}

impl<'a> Token<'a> {
    fn parse(token: &'a str) -> Result<Self> {
        let (signed, signature) = token.rsplit_once('.').ok_or("not a token")?;
        let (header, claims) = signed.split_once('.').ok_or("not a token")?;
        let header: Header = serde_json::from_slice(&Base64::decode_vec(header)?)?;
        header.crit.is_none().ok_or("it needs an extension")?;
        Ok(Self {
            header,
            signed: signed.as_bytes(),
            claims: Base64::decode_vec(claims)?,
            signature: Base64::decode_vec(signature)?,
        })
    }
}

const CLAIMS: &[u8] = br#"{"sub":"billing-service"}"#;

/// The issuer's side. It names each key after its curve.
fn issue(key: &PrivateKey, claims: &[u8]) -> String {
    let header = json!({"alg": key.curve().jws_algorithm(), "kid": key.curve().to_string()});
    let signed = [header.to_string().as_bytes(), claims]
        .map(Base64::encode_string)
        .join(".");
    let signature = Base64::encode_string(key.sign(signed.as_bytes()).as_raw());
    format!("{signed}.{signature}")
}

fn main() -> Result<()> {
    let mut jwks = vec![json!({"kty": "RSA", "kid": "old", "n": "AQAB", "e": "AQAB"})];
    let mut keys = Vec::new();
    for curve in Curve::ALL {
        let key = PrivateKey::generate(curve)?;
        let mut jwk: Value = key.public_key().to_jwk().parse()?;
        jwk["kid"] = curve.to_string().into();
        jwks.push(jwk);
        keys.push(key);
    }
    let gateway = Gateway::new(&json!({"keys": jwks}).to_string())?;

    for key in &keys {
        assert_eq!(gateway.claims(&issue(key, CLAIMS))?, CLAIMS);
        let forged = issue(&PrivateKey::generate(key.curve())?, CLAIMS);
        let refusal = gateway.claims(&forged).expect_err("another key signed it");
        println!(
            "{}: the issuer's is accepted; for a stranger's, {refusal}",
            key.curve().jws_algorithm()
        );
    }
    if env::args().any(|argument| argument == "--time") {
        compare::<NistP256>(&gateway, &keys[0])?;
        compare::<NistP384>(&gateway, &keys[1])?;
        compare::<NistP521>(&gateway, &keys[2])?;
    }
    Ok(())
}

/// Times fresh tokens each way in turn, and prints the best round's medians.
fn compare<C: NistCurve>(gateway: &Gateway, key: &PrivateKey) -> Result<()> {
    let typed = PreparedVerifyingKey::<C>::new(&(&key.public_key()).try_into()?);
    let with_typed_key = |token: &str| {
        let token = Token::parse(token)?;
        typed.verify(
            token.signed,
            &ecdsa::Signature::from_slice(&token.signature)?,
        )?;
        Ok(token.claims)
    };
    let median = |check: &dyn Fn(&str) -> Result<Vec<u8>>, round: usize| {
        let tokens = (0..201)
            .map(|number| issue(key, format!(r#"{{"jti":"{round}-{number}"}}"#).as_bytes()));
        let time = |token: String| {
            let start = Instant::now();
            black_box(check(&token).expect("the issuer signed it"));
            start.elapsed()
        };
        let mut times: Vec<_> = tokens.collect::<Vec<_>>().into_iter().map(time).collect();
        *times.select_nth_unstable(100).1
    };
    let mut best = [Duration::MAX; 2];
    for round in 0..50 {
        best[0] = best[0].min(median(&|token| gateway.claims(token), 2 * round));
        best[1] = best[1].min(median(&with_typed_key, 2 * round + 1));
    }
    let ([set, typed], ratio) = (best, best[0].div_duration_f64(best[1]));
    println!(
        "{}: {set:.1?} through the set, {typed:.1?} typed: {ratio:.3}",
        key.curve()
    );
    Ok(())
}
