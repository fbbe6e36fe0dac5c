//! A key agreement as CAVP and ACVP both state it, and the faults that NIST puts into one.

use super::{
    Result,
    fields::{Fields, KeyNames},
};
use crate::vectors::{
    case::{Bytes, Claim, Expected, Task},
    curve::NamedCurve,
    hash::MessageHash,
};

pub struct Party {
    secret: Option<Bytes>,
    public: Bytes,
}

impl Party {
    pub fn read(
        fields: &impl Fields,
        [d, x, y]: KeyNames,
        curve: NamedCurve,
        has_secret: bool,
    ) -> Result<Self> {
        Ok(Self {
            secret: has_secret
                .then(|| fields.number(d, curve.size))
                .transpose()?,
            public: fields.point([x, y], curve)?,
        })
    }

    fn public_key(&self) -> Claim {
        Claim::PublicKey(self.public.clone())
    }

    /// The key pair matches or, without the secret, the public key is valid.
    fn keys(&self) -> Claim {
        match self.secret.clone() {
            Some(secret) => Claim::KeyPair {
                secret,
                public: Some(self.public.clone()),
            },
            None => self.public_key(),
        }
    }
}

/// What NIST changed to make a case invalid.
#[derive(Clone, Copy)]
pub enum Fault {
    ServerPublicKey,
    IutPublicKey,
    IutPrivateKey,
    Secret,
    Hash,
    /// ACVP may state the true Z beside the hash of the changed one.
    SecretOrHash,
}

impl Fault {
    /// Reads the remark in a CAVP `Result`, or an ACVP disposition as a sentence or an identifier.
    pub fn named_in(reason: &str) -> Option<Self> {
        let reason = reason.to_ascii_lowercase().replace(' ', "");
        let says = |words: &[&str]| words.iter().any(|word| reason.contains(word));
        Some(if says(&["privatekey"]) {
            Self::IutPrivateKey
        } else if says(&["publickey"]) && says(&["cavs", "server"]) {
            Self::ServerPublicKey
        } else if says(&["publickey"]) && says(&["iut"]) {
            Self::IutPublicKey
        } else if says(&["zchanged"]) {
            Self::Secret
        } else if says(&["tagchanged", "tagvaluechanged", "changedtag"]) {
            Self::Hash
        } else if says(&["changed"]) {
            Self::SecretOrHash
        } else {
            return None;
        })
    }
}

/// Between the implementation under test and NIST's server. Requires `z`, `hashed` or both.
pub struct Agreement {
    pub curve: NamedCurve,
    pub iut: Party,
    pub server: Party,
    pub z: Option<Bytes>,
    pub hashed: Option<(MessageHash, Bytes)>,
}

impl Agreement {
    /// `fault` counts only in a case that is not `valid`.
    pub fn task(&self, valid: bool, fault: Option<Fault>) -> Task {
        let (iut, server) = (&self.iut, &self.server);
        let keys = || vec![iut.keys(), server.keys()];
        let on = |claims, expected| Task::on(self.curve, claims, expected);
        if iut.secret.is_none() && server.secret.is_none() {
            let reason = "Z cannot be computed without either party's private key";
            let claims = if valid { keys() } else { Vec::new() };
            return on(claims, Expected::Partial(reason));
        }
        let [secrets, hashes] = self.results();
        let (sound, what, checks) = match fault.filter(|_| !valid) {
            None => return on(join(keys(), join(secrets, hashes)), valid.into()),
            Some(Fault::ServerPublicKey) => (
                vec![iut.keys()],
                "the server's public key",
                vec![server.public_key()],
            ),
            Some(Fault::IutPublicKey) => (
                vec![server.keys()],
                "the IUT's public key",
                vec![iut.public_key()],
            ),
            Some(Fault::IutPrivateKey) => (
                vec![server.keys(), iut.public_key()],
                "the IUT's private key",
                vec![iut.keys()],
            ),
            Some(Fault::Secret) if !secrets.is_empty() => (keys(), "Z", secrets),
            Some(Fault::Hash) if !hashes.is_empty() => {
                (join(keys(), secrets), "the hash of Z", hashes)
            }
            Some(_) => (keys(), "Z or its hash", join(secrets, hashes)),
        };
        on(sound, Expected::Fault { what, checks })
    }

    /// The claims about Z, and those about its hash.
    fn results(&self) -> [Vec<Claim>; 2] {
        let sides = [(&self.iut, &self.server), (&self.server, &self.iut)]
            .into_iter()
            .filter_map(|(own, peer)| Some((own.secret.clone()?, peer.public.clone())));
        let computed = |hash, shared: &Bytes| {
            let claim = |(secret, peer)| Claim::SharedSecret {
                secret,
                peer,
                hash,
                shared: shared.clone(),
            };
            sides.clone().map(claim).collect()
        };
        let hashes = match (&self.hashed, &self.z) {
            (None, _) => Vec::new(),
            (Some((hash, digest)), None) => computed(Some(*hash), digest),
            (Some((hash, digest)), Some(z)) => vec![Claim::Digest {
                hash: *hash,
                message: z.clone(),
                digest: digest.clone(),
            }],
        };
        let secrets = self.z.as_ref().map(|z| computed(None, z));
        [secrets.unwrap_or_default(), hashes]
    }
}

fn join(mut claims: Vec<Claim>, more: Vec<Claim>) -> Vec<Claim> {
    claims.extend(more);
    claims
}
