"""Proves each kernel routine's contract, on the machine code that the compiler emits."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from . import programs, runs
from .programs import KERNELS, MODULI, ROUTINES, SetupError


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="tools/prove/check",
        description=__doc__,
        epilog="The exit status is 0 if all is proved, 1 if not, and 2 if nothing could be tried.",
    )
    for name, choices in ("kernel", KERNELS), ("modulus", MODULI), ("routine", ROUTINES):
        parser.add_argument(f"--{name}", nargs="+", choices=list(choices), help="default: all")
    parser.add_argument(
        "--mutate",
        action="store_true",
        help="drop each carry of the product and the square in turn; the default modulus is p256.p",
    )
    options = parser.parse_args()
    moduli = options.modulus or (["p256.p"] if options.mutate else MODULI)
    names = options.routine or (runs.MUTATED if options.mutate else ROUTINES)
    if options.mutate and not set(names) <= set(runs.MUTATED):
        parser.error(f"--mutate takes only the routines {' and '.join(runs.MUTATED)}")
    if not __debug__:
        parser.error("the proof relies on assertions, so it does not run with -O")
    kernels = [KERNELS[name] for name in dict.fromkeys(options.kernel or KERNELS)]

    try:
        # Mutants are compared with the portable code.
        built = [*kernels, KERNELS["portable"]] if options.mutate else kernels
        for machine in dict.fromkeys(kernel.machine for kernel in built):
            programs.build(machine)
        routines = [
            routine
            for kernel in kernels
            for routine in programs.routines(kernel)
            if routine.modulus.name in moduli and routine.name in names
        ]
        with ProcessPoolExecutor(mp_context=get_context("fork")) as pool:
            passed = (runs.mutate if options.mutate else runs.prove)(routines, pool)
    except (SetupError, OSError) as error:
        print(f"prove: {error}", file=sys.stderr)
        return 2
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
