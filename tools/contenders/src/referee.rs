//! Makes the inputs and checks every output, outside the timing. It uses aws-lc-rs, the one peer
//! that has all three curves and shares no code with tautochrone.

use aws_lc_rs::agreement::{self, PrivateKey, UnparsedPublicKey};
use aws_lc_rs::encoding::{AsBigEndian, EcPrivateKeyBin};

use crate::aws_lc::AwsLc;
use crate::job::{Call, Contender, Curve, Input, Operation};

pub struct Referee(AwsLc);

/// Says whether a call's output is right.
pub type Check<'a> = Box<dyn Fn(&[u8]) -> bool + 'a>;

fn output_of(mut call: Call) -> Vec<u8> {
    let mut output = Vec::new();
    call(&mut output);
    output
}

impl Referee {
    pub fn new(curve: Curve) -> Self {
        Self(AwsLc::new(curve))
    }

    /// A new key pair with a new signed message.
    pub fn draw_input(&self) -> Input {
        let key = PrivateKey::generate(self.0.agreement).unwrap();
        let secret: EcPrivateKeyBin = key.as_be_bytes().unwrap();
        let mut unsigned = Input {
            secret: secret.as_ref().to_vec(),
            public: key.compute_public_key().unwrap().as_ref().to_vec(),
            message: [0; 32],
            signature: Vec::new(),
        };
        aws_lc_rs::rand::fill(&mut unsigned.message).unwrap();
        let signature = output_of(self.0.sign(&unsigned));
        Input {
            signature,
            ..unsigned
        }
    }

    /// The contender's call for an operation, and the check for its output.
    pub fn prepare<'a>(
        &'a self,
        contender: &'a dyn Contender,
        operation: Operation,
        input: &'a Input,
    ) -> (Call<'a>, Check<'a>) {
        match operation {
            Operation::Keygen => (
                contender.keygen(),
                Box::new(|public| self.is_public_key(public)),
            ),
            Operation::Ecdh => {
                // The check also shows that the library's public key belongs to its secret.
                let (public, call) = contender.ecdh(&input.public);
                (
                    call,
                    Box::new(move |shared| self.is_shared_secret(input, &public, shared)),
                )
            }
            Operation::Sign => (
                contender.sign(input),
                Box::new(|signature| self.is_signature(input, signature)),
            ),
            Operation::Verify => (contender.verify(input), Box::new(|verdict| verdict == [1])),
        }
    }

    /// Whether `public` is an uncompressed point on the curve.
    fn is_public_key(&self, public: &[u8]) -> bool {
        let parsed =
            agreement::ParsedPublicKey::try_from(UnparsedPublicKey::new(self.0.agreement, public));
        parsed.is_ok_and(|key| key.format() == agreement::ParsedPublicKeyFormat::Uncompressed)
    }

    /// Whether `shared` is what the input's secret agrees with `public`.
    pub fn is_shared_secret(&self, input: &Input, public: &[u8], shared: &[u8]) -> bool {
        let secret = PrivateKey::from_private_key(self.0.agreement, &input.secret).unwrap();
        let public = UnparsedPublicKey::new(self.0.agreement, public);
        agreement::agree(&secret, public, (), |expected| Ok(expected == shared)) == Ok(true)
    }

    /// Whether `signature` is valid for the input's key and message.
    pub fn is_signature(&self, input: &Input, signature: &[u8]) -> bool {
        let signed = Input {
            signature: signature.to_vec(),
            ..input.clone()
        };
        output_of(self.0.verify(&signed)) == [1]
    }

    /// Whether `contender` refuses the input's signature once the message has changed.
    pub fn refuses_forgery(contender: &dyn Contender, input: &Input) -> bool {
        let mut forgery = input.clone();
        forgery.message[0] ^= 1;
        output_of(contender.verify(&forgery)) == [0]
    }
}
