//! Sets the `cfg`s that the library's own build script would.

#[allow(dead_code, reason = "there are no tables here")]
#[path = "../../../build/target.rs"]
mod target;

fn main() -> Result<(), String> {
    println!("cargo::rerun-if-env-changed=TAUTOCHRONE_BACKEND");
    for cfg in target::Target::new(|name| std::env::var(name).ok())?.cfgs {
        println!("cargo::rustc-cfg={cfg}");
    }
    Ok(())
}
