//! Prints the back end that this package's tests search, for a script that set `TAUTOCHRONE_BACKEND`.

fn main() {
    println!("{}", tautochrone::backend());
}
