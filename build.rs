//! Chooses the back ends to build, computes the generators' tables, and adapts the manual for rustdoc.

extern crate alloc;

/// The library's lower layers, which compute its tables. A build script cannot depend on its own
/// package, so it compiles them too: on the portable back end, and without `cfg(library)`.
#[allow(
    dead_code,
    unused_imports,
    reason = "the tables need only part of them"
)]
#[macro_use]
mod src {
    #[macro_use]
    mod loops;
    #[macro_use]
    pub mod curves;

    pub mod arch;
    pub mod bigint;
    pub mod erase;
    pub mod field;
    pub mod mul;
    pub mod point;
}

mod build_script {
    pub mod manual;
    pub mod tables;
    pub mod target;
}

use build_script::{manual, tables, target::Target};
use src::{arch, bigint, curves, erase, field, mul, point};
use std::{env, error::Error, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=TAUTOCHRONE_BACKEND");
    let variable = |name: &str| {
        let value = env::var_os(name)?;
        Some(value.to_string_lossy().into_owned())
    };
    let target = match Target::new(variable) {
        Ok(target) => target,
        Err(message) => {
            println!("cargo::error={message}");
            return Ok(());
        }
    };
    println!("cargo::rustc-cfg=library");
    for cfg in &target.cfgs {
        println!("cargo::rustc-cfg={cfg}");
    }
    let out_dir = env::var_os("OUT_DIR").ok_or("Cargo did not set OUT_DIR")?;
    manual::write(Path::new(&out_dir))?;
    tables::write(Path::new(&out_dir), &target)?;
    Ok(())
}
