//! Given a modulus and its radix, prints the operands that the library's kernel test draws.

fn main() -> Result<(), num_bigint::ParseBigIntError> {
    let argument = |i| std::env::args().nth(i).unwrap_or_default().parse();
    test_support::check_kernel(&argument(1)?, &argument(2)?, |[a, b, wide, _]| {
        println!("{a} {b} {wide}");
    });
    Ok(())
}
