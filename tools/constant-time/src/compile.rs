//! Builds the subject, which is the program that is watched, and the QEMU plugin.

use crate::Unavailable;
use crate::binary::Binary;
use crate::matrix::{Build, Level, Target, name};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

/// Links a static program at fixed addresses, so that a trace's addresses are those of the symbol
/// table. The code is still compiled as position-independent, like a user's. The linker would warn
/// of parts of glibc that the program never calls.
const STATIC: [&str; 4] = [
    "-Ctarget-feature=+crt-static",
    "-Clink-arg=-no-pie",
    "-Clink-arg=-static",
    "-Alinker-messages",
];

/// The status with which `tools/cross` says that it cannot provide a toolchain.
const NO_TOOLCHAIN: i32 = 2;

/// A path from `tools/constant-time`.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn target_dir() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").map_or_else(|| path("../target"), PathBuf::from)
}

pub fn subject(build: Build) -> Result<Binary> {
    let Build {
        target,
        level,
        setting,
    } = build;
    if !cfg!(all(target_arch = "x86_64", target_os = "linux")) {
        bail!(Unavailable("needs an x86-64 Linux host".into()));
    }
    let mut command = Command::new("cargo");
    if target != Target::X86_64 {
        command = Command::new(path("../cross"));
        command.arg(target.triple());
    }
    command
        .args(["rustc", "--bin", "subject", "--target", target.triple()])
        // Findings are reported, and matched with the list in `public`, by source location.
        .env("CARGO_PROFILE_RELEASE_DEBUG", "line-tables-only")
        .env("TAUTOCHRONE_BACKEND", setting);
    match level {
        Level::Lto => command
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "3")
            .env("CARGO_PROFILE_RELEASE_LTO", "fat")
            .env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1"),
        _ => command
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", name(&level))
            .env("CARGO_PROFILE_RELEASE_LTO", "false")
            .env_remove("CARGO_PROFILE_RELEASE_CODEGEN_UNITS"),
    };
    if target == Target::S390xZ15 {
        let flags = env::var("RUSTFLAGS").unwrap_or_default();
        command.env("RUSTFLAGS", format!("{flags} -Ctarget-cpu=z15"));
    }
    run_cargo(command, "subject", &STATIC)?;

    // Another build for this target would overwrite it.
    let folder = target_dir().join("subjects");
    let kept = folder.join(format!("{}-{}-{setting}", name(&target), name(&level)));
    fs::create_dir_all(folder)?;
    let built = target_dir().join(target.triple()).join("release/subject");
    fs::copy(built, &kept)?;
    Binary::load(kept)
}

pub fn plugin() -> Result<PathBuf> {
    let mut command = Command::new("cargo");
    command.arg("build").env_remove("RUSTFLAGS");
    run_cargo(command, "qemu-plugin", &[])?;
    Ok(target_dir().join("release/libqemu_plugin.so"))
}

/// Completes and runs a command for a release build. `rustc_flags` reach the last crate alone.
fn run_cargo(mut command: Command, package: &str, rustc_flags: &[&str]) -> Result<()> {
    let status = command
        .args(["--quiet", "--release", "--package", package, "--"])
        .args(rustc_flags)
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .current_dir(path("."))
        .status()
        .context("cannot start Cargo")?;
    if status.code() == Some(NO_TOOLCHAIN) {
        bail!(Unavailable("no toolchain for the target".into()));
    }
    ensure!(status.success(), "cannot build the {package}");
    Ok(())
}
