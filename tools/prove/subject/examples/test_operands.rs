//! Given a modulus and its radix, prints the operands that the library's kernel test draws.

#[path = "../../../../src/tests/inputs.rs"]
mod inputs;

fn main() -> Result<(), num_bigint::ParseBigIntError> {
    let argument = |i| std::env::args().nth(i).unwrap_or_default().parse();
    inputs::check_kernel(&argument(1)?, &argument(2)?, |[a, b, wide, _]| {
        println!("{a} {b} {wide}");
    });
    Ok(())
}
