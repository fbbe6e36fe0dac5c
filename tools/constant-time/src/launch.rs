//! Runs the subject under a row's checker.

use crate::binary::Binary;
use crate::compile::{self, path};
use crate::matrix::{Backend, Checker, Row, Target, name};
use crate::{Options, Unavailable, x86};
use anyhow::{Context, Result, bail, ensure};
use events::{CURVE_PREFIXES, marker};
use std::{io::ErrorKind, process::Command};

const MEMCHECK_OPTIONS: &[&str] = &[
    "--quiet",
    "--log-fd=1",
    "--error-limit=no",
    "--read-inline-info=no",
    "--vgdb=no",
    "--expensive-definedness-checks=yes",
    "--default-suppressions=no",
    // Memcheck merges errors whose first four frames agree, so no more can be relied on.
    "--num-callers=4",
    // A larger step of the stack pointer would be taken for a switch of stacks.
    "--max-stackframe=8000000",
];

/// How many sets of secrets a quick trace compares.
const QUICK_CASES: usize = 3;

/// The status with which a helper script says that it cannot provide its tool.
const NO_TOOL: i32 = 125;

#[derive(Clone, Copy, PartialEq)]
pub enum Machine {
    Native,
    Qemu,
    Bochs,
}

impl Machine {
    pub fn for_row(row: &Row, emulate: bool) -> Self {
        match (row.build.target, row.backend) {
            (Target::X86_64, Backend::Ifma) if emulate || !has_ifma() => Self::Bochs,
            (Target::X86_64, _) => Self::Native,
            _ => Self::Qemu,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Native => "this CPU",
            Self::Qemu => "QEMU",
            Self::Bochs => "Bochs",
        }
    }
}

fn has_ifma() -> bool {
    core::cfg_select! {
        target_arch = "x86_64" => is_x86_feature_detected!("avx512ifma"),
        _ => false,
    }
}

/// Gives the output of each run, with the subject's lines and the checker's in the order written.
pub fn run(row: &Row, machine: Machine, binary: &Binary, options: &Options) -> Result<Vec<String>> {
    let program = match row.build.target {
        Target::X86_64 => x86::prepare(binary, row)?,
        _ => binary.path.clone(),
    };
    // Memcheck reports in full only up to a hundred errors, and the allowed branches count as
    // errors. So it runs once for each curve.
    let groups: &[_] = match row.checker {
        Checker::Taint => CURVE_PREFIXES,
        Checker::Trace => &[""],
    };
    let cases = if options.quick {
        QUICK_CASES
    } else {
        // All the cases: any large number that fits a 32-bit subject's `usize`.
        u16::MAX.into()
    }
    .to_string();
    let run_group = |group: &&str| {
        let mut command = watcher(row, machine, binary)?;
        output(command.arg(&program).args([
            &name(&row.checker),
            &cases,
            *group,
            &options.operation,
        ]))
    };
    groups.iter().map(run_group).collect()
}

/// The program that runs the subject. The caller appends the subject and its arguments.
fn watcher(row: &Row, machine: Machine, binary: &Binary) -> Result<Command> {
    let target = row.build.target;
    let mut command = match (row.checker, machine) {
        (Checker::Trace, Machine::Native) => Command::new("env"),
        (Checker::Trace, Machine::Bochs) => Command::new(path("../emulate-ifma")),
        (Checker::Trace, Machine::Qemu) => traced_qemu(target, binary)?,
        (Checker::Taint, Machine::Qemu) => {
            // Reports a missing QEMU as such.
            output(qemu(target).arg("--version"))?;
            let mut command = Command::new(path("foreign-memcheck"));
            command.arg(target.cpu()).args(MEMCHECK_OPTIONS);
            command
        }
        (Checker::Taint, _) => {
            let mut command = Command::new("valgrind");
            command.args(MEMCHECK_OPTIONS);
            command
        }
    };
    match (target, row.backend) {
        (Target::S390x, Backend::S390x) => command.env("QEMU_CPU", "qemu,vx=off,vxeh=off"),
        _ => command.env("QEMU_CPU", "max"),
    };
    Ok(command)
}

fn traced_qemu(target: Target, binary: &Binary) -> Result<Command> {
    let mut command = qemu(target);
    command.arg("-plugin").arg(compile::plugin()?);
    for marker in [marker::RESET, marker::START, marker::STOP] {
        // The low bit of an address marks Thumb code.
        command.env(marker, (binary.symbol(&[marker])? & !1).to_string());
    }
    command.env(
        "divisions",
        match target.cpu() {
            "s390x" => "d,vfd,wfd",
            _ => "udiv,sdiv,fdiv,vdiv",
        },
    );
    Ok(command)
}

fn qemu(target: Target) -> Command {
    Command::new(format!("qemu-{}", target.cpu()))
}

fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = match command.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!(Unavailable(format!("{program} is not installed")))
        }
        output => output.with_context(|| format!("cannot start {program}"))?,
    };
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|s| String::from_utf8_lossy(s));
    if output.status.code() == Some(NO_TOOL) && stdout.is_empty() {
        bail!(Unavailable(
            stderr.lines().last().unwrap_or_default().into()
        ));
    }
    let lines: Vec<_> = stdout.lines().collect();
    let tail = lines[lines.len().saturating_sub(12)..].join("\n");
    ensure!(
        output.status.success(),
        "{program} ended with {}:\n{tail}\n{stderr}",
        output.status
    );
    Ok(stdout.into())
}
