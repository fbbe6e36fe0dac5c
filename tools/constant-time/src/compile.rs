//! Builds the subject and the QEMU plugin.

use crate::Unavailable;
use crate::binary::Binary;
use crate::matrix::{Build, Level, Target, name};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

/// A static program at fixed addresses, which the tracers and the symbol table then agree on. The
/// code is still compiled as position-independent, like a user's. The linker warns of
/// parts of glibc that the program never calls.
const STATIC: &str =
    "-Ctarget-feature=+crt-static -Clink-arg=-no-pie -Clink-arg=-static -Alinker-messages";

/// The status with which `tools/cross` says that it cannot provide a toolchain.
const NO_TOOLCHAIN: i32 = 2;

/// A path from `tools/constant-time`.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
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
    let (opt_level, lto, units) = match level {
        Level::Lto => ("3".into(), "fat", "1"),
        _ => (name(&level), "false", "16"),
    };
    let cpu = if target == Target::S390xZ15 {
        "-Ctarget-cpu=z15"
    } else {
        ""
    };
    let flags = env::var("RUSTFLAGS").unwrap_or_default();
    command
        .args([
            "build",
            "--release",
            "--bin",
            "subject",
            "--target",
            target.triple(),
        ])
        .env("RUSTFLAGS", format!("{flags} {STATIC} {cpu}"))
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", opt_level)
        .env("CARGO_PROFILE_RELEASE_LTO", lto)
        .env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", units)
        .env("TAUTOCHRONE_BACKEND", setting);
    run_cargo(command, "subject")?;

    let kept = path(&format!(
        "target/subjects/{}-{}-{setting}",
        name(&target),
        name(&level)
    ));
    fs::create_dir_all(path("target/subjects"))?;
    fs::copy(
        path(&format!("target/{}/release/subject", target.triple())),
        &kept,
    )?;
    Binary::load(kept)
}

/// Builds the plugin for a QEMU whose major version is `qemu`.
pub fn plugin(qemu: u32) -> Result<PathBuf> {
    let mut command = Command::new("cargo");
    command.args(["build", "--release"]).env_remove("RUSTFLAGS");
    if qemu >= 9 {
        command.args(["--features", "qemu-9"]);
    }
    run_cargo(command, "qemu-plugin")?;
    Ok(path("target/release/libqemu_plugin.so"))
}

fn run_cargo(mut command: Command, package: &str) -> Result<()> {
    let status = command
        .args(["--quiet", "--package", package, "--target-dir", "target"])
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
