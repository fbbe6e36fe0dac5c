//! `tautochrone speed`.

use crate::problem::Result;
use ecdsa::signature::{Signer, Verifier};
use ecdsa::{Signature, SigningKey};
use std::{
    fmt::Display,
    hint::black_box,
    io::{self, Write},
    time::{Duration, Instant},
};
use tautochrone::elliptic_curve::{Generate, NonZeroScalar, PublicKey, ecdh::diffie_hellman};
use tautochrone::keys::Curve;
use tautochrone::{NistCurve, batch, p256::NistP256, p384::NistP384, p521::NistP521};

const EXAMPLES: &str = "\
Rates are items a second on one thread, in single calls and in batches of 64. Signing and
verifying include hashing a 32-byte message.

Examples:
  tautochrone speed
  tautochrone speed --curve p384 --seconds 2";

/// The length of a batch. Single calls cycle through as many inputs, so that the branch predictor
/// cannot learn one of them.
const ITEMS: usize = 64;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Time only this curve
    #[arg(long)]
    curve: Option<Curve>,
    /// How long to measure each rate
    #[arg(long, default_value = "0.25", value_parser = seconds)]
    seconds: Duration,
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let duration = text.parse().ok().map(Duration::try_from_secs_f64);
    duration
        .and_then(std::result::Result::ok)
        .ok_or("expected a number of seconds")
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        writeln!(io::stdout(), "back end: {}", tautochrone::backend())?;
        print_row("curve", "operation", "single/s", "batch/s")?;
        for curve in self.curve.map_or(Curve::ALL.to_vec(), |only| vec![only]) {
            match curve {
                Curve::P256 => self.time::<NistP256>(),
                Curve::P384 => self.time::<NistP384>(),
                Curve::P521 => self.time::<NistP521>(),
            }?;
        }
        Ok(())
    }

    fn time<C: NistCurve>(&self) -> io::Result<()> {
        let curve = Curve::of::<C>();
        let secrets: Vec<_> = (0..ITEMS).map(|_| NonZeroScalar::<C>::generate()).collect();
        let publics: Vec<_> = secrets.iter().map(PublicKey::from_secret_scalar).collect();
        let pairs: Vec<_> = secrets.iter().zip(publics.iter().rev()).collect();
        let signers: Vec<SigningKey<C>> = secrets.iter().map(|&it| it.into()).collect();
        let texts: Vec<_> = (0..ITEMS).map(|index| format!("{index:032}")).collect();
        let messages: Vec<_> = texts.iter().map(String::as_bytes).collect();
        let sign = |key: &SigningKey<C>, message| -> Signature<C> { key.sign(message) };
        let signatures: Vec<_> = (0..ITEMS).map(|i| sign(&signers[i], messages[i])).collect();
        let signed: Vec<_> = (0..ITEMS)
            .map(|i| (signers[i].verifying_key(), messages[i], &signatures[i]))
            .collect();

        let single = self.singly(&secrets, PublicKey::from_secret_scalar);
        let batched = self.rate(|| batch::public_keys(&secrets));
        print_row(curve, "public key", single, batched)?;

        let single = self.singly(&pairs, |&(ours, peer)| {
            diffie_hellman(ours, peer.as_affine())
        });
        let batched = self.rate(|| batch::diffie_hellman(&pairs));
        print_row(curve, "ECDH", single, batched)?;

        let single = self.singly(&messages, |message| sign(&signers[0], message));
        let batched = self.rate(|| batch::sign(&signers[0], &messages));
        print_row(curve, "sign", single, batched)?;

        let single = self.singly(&signed, |&(key, text, signature)| {
            key.verify(text, signature)
        });
        let batched = self.rate(|| batch::verify(&signed));
        print_row(curve, "verify", single, batched)
    }

    /// Items a second, with one call for each.
    fn singly<T, R>(&self, items: &[T], call: impl Fn(&T) -> R) -> u64 {
        self.rate(|| {
            for item in items {
                black_box(call(black_box(item)));
            }
        })
    }

    /// Items a second in the fastest pass over all of them, which other programs disturbed least.
    fn rate<R>(&self, pass: impl Fn() -> R) -> u64 {
        let (start, mut fastest) = (Instant::now(), Duration::MAX);
        loop {
            let pass_start = Instant::now();
            black_box(pass());
            fastest = fastest.min(pass_start.elapsed());
            if start.elapsed() >= self.seconds {
                return (ITEMS as f64 / fastest.as_secs_f64()).round() as u64;
            }
        }
    }
}

fn print_row(
    curve: impl Display,
    operation: &str,
    single: impl Display,
    batched: impl Display,
) -> io::Result<()> {
    writeln!(
        io::stdout(),
        "{curve:<7}{operation:<11}{single:>10}{batched:>10}"
    )
}
