//! Prints a digest of each workload on each curve. `tools/soak` compares two libraries' digests.

mod batches;
mod operands;
mod workloads;

use batches::{Batched, Batches, Curve, Singly};
use clap::Parser;
use tautochrone::elliptic_curve::hazmat::FieldArithmetic;

#[derive(Parser)]
#[command(bin_name = "tools/soak BACKEND")]
struct Arguments {
    /// Operations in each of a curve's two fields
    #[arg(long, default_value_t = 100_000_000)]
    operations: u64,

    /// Scalar multiplications on each curve: singly, in linear combinations and in batches
    #[arg(long, default_value_t = 100_000)]
    multiplications: u64,

    /// Decides every operand
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// Compute with RustCrypto
    #[arg(long, hide = true)]
    oracle: bool,
}

fn print_digests<C: Curve + FieldArithmetic, B: Batches<C>>(curve: &str, arguments: &Arguments) {
    let &Arguments {
        operations,
        multiplications,
        seed,
        ..
    } = arguments;
    let print = |count, what, digest| println!("{curve}, {count} {what}: {}", hex::encode(digest));
    print(
        operations,
        "operations mod p",
        workloads::field::<C::FieldElement>(seed, operations),
    );
    print(
        operations,
        "operations mod n",
        workloads::field::<C::Scalar>(seed, operations),
    );
    print(
        multiplications,
        "multiplications",
        workloads::points::<C>(seed, multiplications),
    );
    print(
        multiplications,
        "terms of linear combinations",
        workloads::sums::<C>(seed, multiplications),
    );
    print(
        multiplications,
        "multiplications in batches",
        workloads::batches::<C, B>(seed, multiplications),
    );
}

fn main() {
    let arguments = Arguments::parse();
    if arguments.oracle {
        println!("RustCrypto");
        print_digests::<p256::NistP256, Singly>("P-256", &arguments);
        print_digests::<p384::NistP384, Singly>("P-384", &arguments);
        print_digests::<p521::NistP521, Singly>("P-521", &arguments);
    } else {
        println!("{:?}", tautochrone::backend());
        print_digests::<tautochrone::p256::NistP256, Batched>("P-256", &arguments);
        print_digests::<tautochrone::p384::NistP384, Batched>("P-384", &arguments);
        print_digests::<tautochrone::p521::NistP521, Batched>("P-521", &arguments);
    }
}
