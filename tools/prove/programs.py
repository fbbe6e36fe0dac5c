"""Builds the subject for each CPU, and runs programs there."""

import os
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile

from ..vector_model.parameters import CURVES
from .contracts import Modulus
from .image import Image
from .isa import X86, Arm64, Machine, S390x

ROOT = Path(__file__).resolve().parents[2]
SUBJECT = ROOT / "tools/prove/subject"
BUILD = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "tools/target")).resolve()
# The size of `Operand` in the subject.
RECORD_BYTES = 80

MODULI = {
    f"p{curve.bits}.{name}": value
    for curve in CURVES
    for name, value in (("p", curve.p), ("n", curve.n))
}
ROUTINES = [
    *("mul", "square", "from_montgomery"),
    *("add_mod", "sub_mod", "half_mod", "reduce_once"),
    *("add", "sub"),
]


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
        return f"{self.kernel.name:9} {self.modulus.name:7} {self.name:15}"


def build(machine: type[Machine]) -> None:
    """Compiles the subject with Cargo's release profile, as a dependent's default build would."""
    cargo(machine, "build", "--release")


def cargo(machine: type[Machine], command: str, *arguments: str) -> bytes:
    target = _target(machine)
    options = ["--quiet", f"--manifest-path={SUBJECT}/Cargo.toml", f"--target-dir={BUILD}"]
    if machine is X86:
        # The vector back ends share the scalar one's kernel, and are slow to compile.
        setting = ["env", "TAUTOCHRONE_BACKEND=scalar"]
        return output_of([*setting, "cargo", command, f"--target={target}", *options, *arguments])
    return output_of([ROOT / "tools/cross", target, command, *options, *arguments])


def subject(machine: type[Machine]) -> Path:
    return BUILD / _target(machine) / "release/prove-subject"


@cache
def image(machine: type[Machine]) -> Image:
    return Image(subject(machine).read_bytes(), machine)


@cache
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


def find(kernel: Kernel, modulus: str, name: str) -> Routine:
    return next(r for r in routines(kernel) if (r.modulus.name, r.name) == (modulus, name))


def call(
    kernel: Kernel, calls: Iterable[tuple[Routine, Sequence[int]]], program: Path | None = None
) -> list[int]:
    """Runs each routine on its operands, in the subject or in a patched copy."""
    numbers = (x for routine, operands in calls for x in (routine.address, *operands, 0)[:3])
    data = b"".join(x.to_bytes(RECORD_BYTES, "little") for x in numbers)
    program = program or subject(kernel.machine)
    output = run(kernel.machine, [program, "call"], data, kernel.qemu_cpu)
    starts = range(0, len(output), RECORD_BYTES)
    return [int.from_bytes(output[i : i + RECORD_BYTES], "little") for i in starts]


def run(
    machine: type[Machine], command: Sequence[Path | str], data: bytes, cpu: str | None = None
) -> bytes:
    """Runs a program on this CPU or under QEMU."""
    if machine is not X86:
        setting = ["env", f"QEMU_CPU={cpu}"] if cpu else []
        command = [*setting, ROOT / "tools/cross", _target(machine), "exec", *command]
    return output_of(command, data)


def output_of(command: Sequence[Path | str], data: bytes = b"") -> bytes:
    """The input is a file, so that a single read gets a whole record."""
    with TemporaryFile() as file:
        file.write(data)
        file.seek(0)
        process = subprocess.run(command, stdin=file, stdout=subprocess.PIPE, check=False)
    if process.returncode:
        raise SetupError(f"`{' '.join(map(str, command))}` ended with {process.returncode}")
    return process.stdout


def _target(machine: type[Machine]) -> str:
    return f"{machine.NAME}-unknown-linux-gnu"
