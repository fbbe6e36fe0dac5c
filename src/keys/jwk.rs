//! The members of a JWK that name its key, and say what the key is for.

use super::{Curve, Error, Hash, PrivateKey, PublicKey, Result};
use alloc::{format, string::String, vec::Vec};
use serde_json::Value;
use zeroize::Zeroizing;

/// A JWK's optional parameters, from section 4 of RFC 7517.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub struct JwkParameters {
    /// The key's name.
    pub kid: Option<String>,
    /// The one algorithm that it is for, such as `ES256`.
    pub alg: Option<String>,
    /// The member `use`: `sig` or `enc`.
    pub key_use: Option<String>,
    /// The operations that it is for, such as `sign`.
    pub key_ops: Option<Vec<String>>,
    /// The name of the last of those members that had the wrong JSON type, and so was left out.
    pub(super) unreadable: Option<&'static str>,
}

impl JwkParameters {
    /// The parameters for the public half of a private key that has these.
    ///
    /// Each private operation becomes its public counterpart, and those that have none are dropped.
    #[must_use]
    pub fn for_public_half(&self) -> Self {
        const PAIRS: [[&str; 2]; 3] = [
            ["sign", "verify"],
            ["decrypt", "encrypt"],
            ["unwrapKey", "wrapKey"],
        ];
        let public = |operations: &Vec<String>| {
            let applies =
                |pair: &&[&str; 2]| operations.iter().any(|it| pair.contains(&it.as_str()));
            PAIRS
                .iter()
                .filter(applies)
                .map(|pair| pair[1].into())
                .collect()
        };
        Self {
            key_ops: self.key_ops.as_ref().map(public),
            ..self.clone()
        }
    }

    /// Checks that a public key with these parameters may verify ECDSA on `curve` with `hash`.
    ///
    /// # Errors
    ///
    /// [`Error::OtherUse`] if `use`, `key_ops` or `alg` is present and rules that out.
    pub fn permit_verifying(&self, curve: Curve, hash: Hash) -> Result<()> {
        if let Some(member @ ("alg" | "use" | "key_ops")) = self.unreadable {
            return Err(Error::OtherUse(member));
        }
        let is_ours = |alg: &String| alg == curve.jws_algorithm() && hash == curve.default_hash();
        let verifies = |operations: &Vec<String>| operations.iter().any(|it| it == "verify");
        (self.key_use.as_ref().is_none_or(|it| it == "sig")).ok_or(Error::OtherUse("use"))?;
        (self.key_ops.as_ref().is_none_or(verifies)).ok_or(Error::OtherUse("key_ops"))?;
        (self.alg.as_ref().is_none_or(is_ours)).ok_or(Error::OtherUse("alg"))
    }

    /// The JWK `key`, with these members at its end.
    fn appended_to(&self, key: &str) -> String {
        let members: String = [
            ("kid", Value::from(self.kid.clone())),
            ("alg", Value::from(self.alg.clone())),
            ("use", Value::from(self.key_use.clone())),
            ("key_ops", Value::from(self.key_ops.clone())),
        ]
        .iter()
        .filter(|(_, value)| !value.is_null())
        .map(|(name, value)| format!(r#","{name}":{value}"#))
        .collect();
        // `concat` allocates once, so it leaves no copy of a secret.
        [key.trim_end_matches('}'), &members, "}"].concat()
    }
}

impl PrivateKey {
    /// As [`to_jwk`](Self::to_jwk), with these parameters too.
    #[must_use]
    pub fn to_jwk_with(&self, parameters: &JwkParameters) -> Zeroizing<String> {
        super::export::writing(|| parameters.appended_to(&self.to_jwk()).into())
    }
}

impl PublicKey {
    /// As [`to_jwk`](Self::to_jwk), with these parameters too.
    #[must_use]
    pub fn to_jwk_with(&self, parameters: &JwkParameters) -> String {
        parameters.appended_to(&self.to_jwk())
    }
}
