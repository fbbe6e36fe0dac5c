//! Turns on the target's back ends in the library source that `kernels` includes.

use std::env;

fn main() {
    let arch = env::var("CARGO_CFG_TARGET_ARCH").expect("Cargo sets this");
    println!("cargo::rerun-if-env-changed=TAUTOCHRONE_BACKEND");
    let vector_units: &[_] = match &*arch {
        "x86_64" if env::var("TAUTOCHRONE_BACKEND").as_deref() == Ok("avx2") => &["avx2"],
        "x86_64" => &["avx2", "ifma"],
        "s390x" => &["vmsl"],
        "aarch64" => &[],
        _ => return,
    };
    let kernel = format!("kernel={arch:?}");
    for cfg in ["kernel", &kernel, "unroll"].iter().chain(vector_units) {
        println!("cargo::rustc-cfg={cfg}");
    }
}
