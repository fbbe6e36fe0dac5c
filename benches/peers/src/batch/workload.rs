//! Our batch calls and the loops that they replace, from loaded values to typed results.

use std::ops::Range;

use ecdsa::signature::{Error, Signer, Verifier};
use ecdsa::{Signature, SigningKey, VerifyingKey};
use peak_alloc::PeakAlloc;
use tautochrone::batch::{self, PreparedVerifyingKey};
use tautochrone::elliptic_curve::sec1::ToSec1Point;
use tautochrone::elliptic_curve::{NonZeroScalar, PublicKey, ecdh};
use tautochrone::{NistCurve, p256, p384, p521};

use crate::race::{Encoded, Lap};
use crate::single::draw_inputs;
use contenders::job::{Curve, Input, Operation};
use contenders::referee::Referee;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[derive(Clone, Copy)]
pub enum Route {
    Batch,
    Loop,
}

pub struct Outcome {
    pub results: Encoded,
    /// The most heap in use during the call, less the inputs and the results.
    pub working_bytes: usize,
}

/// Items with distinct keys. An index past the last item wraps round to the first.
pub struct Workload {
    curve: Curve,
    /// Every signature here is valid. `Loaded::new` alters some messages to make forgeries.
    pub inputs: Vec<Input>,
    pub calls: Box<dyn Calls>,
}

pub trait Calls: Sync {
    /// ECDH pairs an item's secret with the next item's public key. Signing uses the first key.
    fn lap(&self, operation: Operation, route: Route, items: Range<usize>) -> Lap<Outcome>;

    /// Verifies every item's message under the first key, prepared beforehand.
    fn verify_prepared(&self) -> Lap;

    /// Prepares the first few keys. Gives each one's verdict on its item.
    fn prepare(&self, keys: usize) -> Lap;
}

/// The period is odd, like the step in [`Workload::check`], so that every lane gets a forgery.
fn is_forged(item: usize) -> bool {
    item % 61 == 5
}

impl Workload {
    pub fn draw(curve: Curve, items: usize) -> Self {
        let inputs = draw_inputs(curve, items);
        let calls: Box<dyn Calls> = match curve {
            Curve::P256 => Box::new(Loaded::<p256::NistP256>::new(&inputs)),
            Curve::P384 => Box::new(Loaded::<p384::NistP384>::new(&inputs)),
            Curve::P521 => Box::new(Loaded::<p521::NistP521>::new(&inputs)),
        };
        Self {
            curve,
            inputs,
            calls,
        }
    }

    /// Panics unless the results are right for the items from 0 to `count`.
    ///
    /// aws-lc-rs takes longer over a shared secret or a signature than we do, so it checks only
    /// about 150 of those, spread evenly.
    pub fn check(&self, operation: Operation, count: usize, results: &Encoded) {
        let referee = Referee::new(self.curve);
        let input = |item: usize| &self.inputs[item % self.inputs.len()];
        let is_right = |(item, result): (usize, &Vec<u8>)| match operation {
            Operation::Keygen => *result == input(item).public,
            Operation::Verify => *result == [u8::from(!is_forged(item % self.inputs.len()))],
            _ if item % ((count / 150) | 1) != 0 => true,
            Operation::Ecdh => {
                referee.is_shared_secret(input(item), &input(item + 1).public, result)
            }
            Operation::Sign => {
                let signed = Input {
                    message: input(item).message,
                    ..input(0).clone()
                };
                referee.is_signature(&signed, result)
            }
        };
        assert!(
            results.len() == count && results.iter().enumerate().all(is_right),
            "a wrong answer in a batch of {} {operation}",
            self.curve
        );
    }
}

struct Item<C: NistCurve> {
    secret: NonZeroScalar<C>,
    public: PublicKey<C>,
    verifying: VerifyingKey<C>,
    message: [u8; 32],
    /// The message to verify, which in a forgery is not the one that was signed.
    claim: [u8; 32],
    signature: Signature<C>,
}

struct Loaded<C: NistCurve> {
    items: Vec<Item<C>>,
    first_key: SigningKey<C>,
}

impl<C: NistCurve> Loaded<C> {
    fn new(inputs: &[Input]) -> Self {
        let item = |(index, input): (usize, &Input)| {
            let public = PublicKey::from_sec1_bytes(&input.public).unwrap();
            Item {
                secret: input.secret.as_slice().try_into().unwrap(),
                public,
                verifying: public.into(),
                message: input.message,
                claim: input.message.map(|byte| byte ^ u8::from(is_forged(index))),
                signature: Signature::from_slice(&input.signature).unwrap(),
            }
        };
        Self {
            items: inputs.iter().enumerate().map(item).collect(),
            first_key: SigningKey::from_slice(&inputs[0].secret).unwrap(),
        }
    }
}

fn measure<I, O>(
    route: Route,
    inputs: impl Iterator<Item = I>,
    batch: impl Fn(&[I]) -> Vec<O>,
    single: impl Fn(&I) -> O,
    encode: fn(&O) -> Vec<u8>,
) -> Lap<Outcome> {
    let inputs: Vec<_> = inputs.collect();
    HEAP.reset_peak_usage();
    let lap = Lap::time(|| match route {
        Route::Batch => batch(&inputs),
        Route::Loop => inputs.iter().map(single).collect(),
    });
    let working_bytes = HEAP.peak_usage().saturating_sub(HEAP.current_usage());
    lap.encode(encode).map(|results| Outcome {
        results,
        working_bytes,
    })
}

fn verdict(result: &Result<(), Error>) -> Vec<u8> {
    vec![result.is_ok().into()]
}

impl<C: NistCurve> Calls for Loaded<C> {
    fn lap(&self, operation: Operation, route: Route, items: Range<usize>) -> Lap<Outcome> {
        let item = |index: usize| &self.items[index % self.items.len()];
        match operation {
            Operation::Keygen => measure(
                route,
                items.map(|i| item(i).secret),
                batch::public_keys,
                PublicKey::from_secret_scalar,
                |key| key.to_sec1_point(false).as_bytes().to_vec(),
            ),
            Operation::Ecdh => measure(
                route,
                items.map(|i| (&item(i).secret, &item(i + 1).public)),
                batch::diffie_hellman,
                |&(secret, peer)| ecdh::diffie_hellman(secret, peer.as_affine()),
                |shared| shared.raw_secret_bytes().to_vec(),
            ),
            Operation::Sign => measure(
                route,
                items.map(|i| &item(i).message[..]),
                |messages| batch::sign(&self.first_key, messages),
                |message| self.first_key.sign(message),
                |signature| signature.to_bytes().to_vec(),
            ),
            Operation::Verify => measure(
                route,
                items
                    .map(item)
                    .map(|item| (&item.verifying, &item.claim[..], &item.signature)),
                batch::verify,
                |&(key, message, signature)| key.verify(message, signature),
                verdict,
            ),
        }
    }

    fn verify_prepared(&self) -> Lap {
        let messages: Vec<_> = self.items.iter().map(|item| &item.message[..]).collect();
        let signatures = batch::sign(&self.first_key, &messages);
        let key = PreparedVerifyingKey::new(self.first_key.verifying_key());
        let verdicts = (self.items.iter().zip(&signatures))
            .map(|(item, signature)| key.verify(&item.claim, signature));
        Lap::time(|| verdicts.collect::<Vec<_>>()).encode(verdict)
    }

    fn prepare(&self, keys: usize) -> Lap {
        let items = &self.items[..keys];
        let keys = items
            .iter()
            .map(|item| PreparedVerifyingKey::new(&item.verifying));
        Lap::time(|| keys.collect::<Vec<_>>()).map(|keys| {
            (keys.iter().zip(items))
                .map(|(key, item)| verdict(&key.verify(&item.claim, &item.signature)))
                .collect()
        })
    }
}
