//! The builds that are checked, and the back ends and checkers for each.

use clap::ValueEnum;

#[derive(Clone, Copy, Eq, PartialEq, ValueEnum)]
pub enum Target {
    #[value(name = "x86_64")]
    X86_64,
    Aarch64,
    S390x,
    /// s390x with `-Ctarget-cpu=z15`
    S390xZ15,
    Armv7,
}

impl Target {
    pub fn triple(self) -> &'static str {
        match self {
            Self::X86_64 => "x86_64-unknown-linux-gnu",
            Self::Aarch64 => "aarch64-unknown-linux-gnu",
            Self::S390x | Self::S390xZ15 => "s390x-unknown-linux-gnu",
            Self::Armv7 => "armv7-unknown-linux-gnueabihf",
        }
    }

    /// The CPU, as QEMU names it.
    pub fn cpu(self) -> &'static str {
        match self {
            Self::X86_64 => "x86_64",
            Self::Aarch64 => "aarch64",
            Self::S390x | Self::S390xZ15 => "s390x",
            Self::Armv7 => "arm",
        }
    }
}

#[derive(Clone, Copy, Eq, PartialEq, ValueEnum)]
pub enum Level {
    #[value(name = "3")]
    Three,
    S,
    /// Level 3 with fat LTO and one codegen unit
    Lto,
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
    Z,
}

#[derive(Clone, Copy, Eq, PartialEq, ValueEnum)]
pub enum Backend {
    Portable,
    Mulx,
    Avx2,
    Ifma,
    Arm64,
    S390x,
    S390xVector,
}

impl Backend {
    /// As `tautochrone::backend()` displays it.
    pub fn displayed(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Mulx => "x86-64 mulx/adx",
            Self::Avx2 => "x86-64 AVX2",
            Self::Ifma => "x86-64 AVX-512 IFMA",
            Self::Arm64 => "ARM64",
            Self::S390x => "s390x",
            Self::S390xVector => "s390x vector",
        }
    }
}

#[derive(Clone, Copy, Eq, PartialEq, ValueEnum)]
pub enum Checker {
    Taint,
    Trace,
}

/// One compilation of the subject.
#[derive(Clone, Copy, Eq, PartialEq)]
pub struct Build {
    pub target: Target,
    pub level: Level,
    /// The value of `TAUTOCHRONE_BACKEND`.
    pub setting: &'static str,
}

/// One check, and one row of the printed table.
#[derive(Clone, Copy)]
pub struct Row {
    pub build: Build,
    pub backend: Backend,
    pub checker: Checker,
}

impl Row {
    /// Whether `--quick` runs it: every back end, from one build for each CPU.
    pub fn is_quick(&self) -> bool {
        let Build {
            target,
            level,
            setting,
        } = self.build;
        level == Level::Three
            && setting == "auto"
            && target != Target::S390xZ15
            && (self.checker == Checker::Trace || target == Target::X86_64)
    }
}

/// Every row, with those of a build together.
pub fn rows() -> Vec<Row> {
    use {Backend as B, Checker::*, Level::*, Target as T};
    const BOTH: &[Checker] = &[Taint, Trace];
    const MAIN: &[Level] = &[Three, S, Lto];
    const ALL: &[Level] = &[Three, S, Lto, One, Two, Z];

    let mut rows = Vec::new();
    let mut add = |target, setting, levels: &[Level], backends: &[(Backend, &[Checker])]| {
        for &level in levels {
            let build = Build {
                target,
                level,
                setting,
            };
            for &(backend, checkers) in backends {
                rows.extend(checkers.iter().map(|&checker| Row {
                    build,
                    backend,
                    checker,
                }));
            }
        }
    };
    // Memcheck cannot run AVX-512, and takes z15's load-on-condition for a branch.
    add(
        T::X86_64,
        "auto",
        ALL,
        &[
            (B::Portable, BOTH),
            (B::Mulx, BOTH),
            (B::Avx2, BOTH),
            (B::Ifma, &[Trace]),
        ],
    );
    add(T::Aarch64, "auto", MAIN, &[(B::Arm64, BOTH)]);
    add(T::Aarch64, "portable", &[Three], &[(B::Portable, BOTH)]);
    add(
        T::S390x,
        "auto",
        MAIN,
        &[(B::S390x, BOTH), (B::S390xVector, BOTH)],
    );
    add(T::S390x, "portable", &[Three], &[(B::Portable, BOTH)]);
    // A z15 build always has the vector unit, so only a setting reaches the other back ends.
    add(T::S390xZ15, "auto", MAIN, &[(B::S390xVector, &[Trace])]);
    add(T::S390xZ15, "scalar", &[Three], &[(B::S390x, &[Trace])]);
    add(
        T::S390xZ15,
        "portable",
        &[Three],
        &[(B::Portable, &[Trace])],
    );
    add(T::Armv7, "auto", MAIN, &[(B::Portable, &[Trace])]);
    rows
}

/// The name of a value on the command line and in the table.
pub fn name(value: &impl ValueEnum) -> String {
    let value = value.to_possible_value().expect("no value is hidden");
    value.get_name().into()
}
