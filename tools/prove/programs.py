"""Builds the subject for each CPU, and runs programs there."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..vector_model.parameters import CURVES
from .contracts import Modulus
from .image import Image
from .isa import X86, Arm64, Machine, S390x

ROOT = Path(__file__).resolve().parents[2]
SUBJECT = ROOT / "tools/prove/subject"
BUILD = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve() / "prove"
# The size of `Operand` in the subject.
RECORD_BYTES = 80

MODULI = {
    f"p{curve.bits}.{name}": value
    for curve in CURVES
    for name, value in (("p", curve.p), ("n", curve.n))
}
ROUTINES = "mul square unscale add_mod sub_mod half_mod reduce_once add sub".split()


class SetupError(Exception):
    """Something could not be built or run."""


@dataclass(frozen=True)
class Kernel:
    name: str
    machine: type[Machine]
    backends: tuple[str, ...]
    """The variants of `Backend` that run on it."""
    qemu_cpu: str | None = None


KERNELS = {
    kernel.name: kernel
    for kernel in (
        Kernel("mulx", X86, ("Mulx", "Avx2", "Ifma")),
        Kernel("arm64", Arm64, ("Arm64",)),
        Kernel("s390x", S390x, ("S390x",), "qemu,vx=off,vxeh=off"),
        Kernel("vmsl", S390x, ("S390xVector",)),
        Kernel("portable", X86, ("Portable",)),
    )
}


@dataclass(frozen=True)
class Routine:
    kernel: Kernel
    modulus: Modulus
    name: str
    address: int

    def __str__(self) -> str:
        return f"{self.kernel.name:9} {self.modulus.name:7} {self.name:12}"

    def call(self, inputs: Sequence[Sequence[int]], program: Path | None = None) -> list[int]:
        """Really runs it, or its counterpart in a patched copy of the program."""
        records = (x.to_bytes(RECORD_BYTES, "little") for xs in inputs for x in (*xs, 0)[:2])
        command = [program or subject(self.kernel.machine), str(self.address)]
        output = run(self.kernel.machine, command, b"".join(records), self.kernel.qemu_cpu)
        starts = range(0, len(output), RECORD_BYTES)
        return [int.from_bytes(output[i : i + RECORD_BYTES], "little") for i in starts]


def build(machine: type[Machine]) -> None:
    """Compiles the subject with Cargo's release profile, as a dependent's default build would."""
    shutil.copy(ROOT / "Cargo.lock", SUBJECT)
    arguments = ["build", "--quiet", "--release", f"--manifest-path={SUBJECT}/Cargo.toml"]
    arguments.append(f"--target-dir={BUILD}")
    target = _target(machine)
    native = ["cargo", *arguments, f"--target={target}"]
    output_of(native if machine is X86 else [ROOT / "tools/cross", target, *arguments])


def subject(machine: type[Machine]) -> Path:
    return BUILD / _target(machine) / "release/prove-subject"


@cache
def image(machine: type[Machine]) -> Image:
    return Image(subject(machine).read_bytes(), machine)


def routines(kernel: Kernel) -> list[Routine]:
    """Every routine, for the moduli as the standard gives them."""
    listing = run(kernel.machine, [subject(kernel.machine)], b"", kernel.qemu_cpu)
    found = {}
    for backend, modulus, bits, name, address in map(str.split, listing.decode().splitlines()):
        if backend in kernel.backends:
            parameters = Modulus(modulus, MODULI[modulus], int(bits))
            found[modulus, name] = Routine(kernel, parameters, name, int(address))
    if len(found) != len(MODULI) * len(ROUTINES):
        raise SetupError(f"this CPU, or this build, does not have the {kernel.name} kernel")
    return [found[modulus, name] for modulus in MODULI for name in ROUTINES]


def run(
    machine: type[Machine], command: Sequence[Path | str], data: bytes, cpu: str | None = None
) -> bytes:
    """Runs a program on this CPU or under QEMU."""
    if machine is not X86:
        setting = ["env", f"QEMU_CPU={cpu}"] if cpu else []
        command = [*setting, ROOT / "tools/cross", _target(machine), "exec", *command]
    return output_of(command, data)


def output_of(command: Sequence[Path | str], data: bytes = b"") -> bytes:
    process = subprocess.run(command, input=data, stdout=subprocess.PIPE, check=False)
    if process.returncode:
        raise SetupError(f"`{' '.join(map(str, command))}` ended with {process.returncode}")
    return process.stdout


def _target(machine: type[Machine]) -> str:
    return f"{machine.NAME}-unknown-linux-gnu"
