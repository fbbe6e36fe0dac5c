"""Proving and mutating. Each works in parallel, prints its rows, and returns whether it passed."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

from . import meanings, mutation, programs, proof
from .controls import controls
from .failure import NotProved
from .isa import Instruction, Machine
from .mutation import Verdict
from .programs import Kernel, Routine

MUTATED = ["mul", "square"]


@dataclass(frozen=True)
class Proof:
    routine: Routine
    instructions: Sequence[Instruction]
    results: Sequence[int]
    """The results that the model predicts for the sample inputs."""


def prove(routines: Sequence[Routine], pool: Executor) -> bool:
    proofs = []
    for routine, outcome in zip(routines, pool.map(_attempt, routines), strict=True):
        if isinstance(outcome, Proof):
            proofs.append(outcome)
            print(f"{routine} proved {len(outcome.instructions):6} instructions", flush=True)
        else:
            print(f"{routine} NOT PROVED: {outcome}", flush=True)

    kernels = list(dict.fromkeys(routine.kernel for routine in routines))
    checks = [pool.submit(_check_controls, kernel) for kernel in kernels]
    for kernel in kernels:
        checks.append(pool.submit(_check_runs, [p for p in proofs if p.routine.kernel == kernel]))
    for machine in dict.fromkeys(kernel.machine for kernel in kernels):
        used = (p.instructions for p in proofs if p.routine.kernel.machine is machine)
        forms = meanings.distinct({i for instructions in used for i in instructions})
        checks.append(pool.submit(_check_meanings, machine, forms))

    passed = len(proofs) == len(routines)
    print()
    for check in checks:
        summary, faults = check.result()
        print(f"FAILED: {summary}" if faults else summary, *faults, sep="\n  ", flush=True)
        passed &= not faults
    print(f"\n{len(proofs)} of {len(routines)} routines proved: {'ok' if passed else 'FAILED'}")
    return passed


def _attempt(routine: Routine) -> Proof | str:
    try:
        execution = proof.prove(routine, programs.image(routine.kernel.machine))
    except NotProved as failure:
        return str(failure)
    return Proof(routine, execution.instructions, execution.result.samples(proof.SAMPLE_COUNT))


def _check_controls(kernel: Kernel) -> tuple[str, list[str]]:
    try:
        planted = list(controls(kernel))
    except NotProved:
        return f"{kernel.name}: planted faults", ["the routine to plant them in is not proved"]
    faults = [f"{c.fault} is not refused as it should be" for c in planted if not c.is_refused()]
    return f"{kernel.name}: {len(planted)} planted faults must be refused", faults


def _check_runs(proofs: Sequence[Proof]) -> tuple[str, list[str]]:
    if not proofs:
        return "no routine to run", []
    kernel = proofs[0].routine.kernel
    calls = [(p.routine, operands) for p in proofs for operands in proof.samples(p.routine)]
    modelled = (result for p in proofs for result in p.results)
    results = zip(calls, modelled, programs.call(kernel, calls), strict=True)
    faults = dict.fromkeys(f"{routine} differs" for (routine, _), x, y in results if x != y)
    return f"{kernel.name}: {len(calls)} real calls must agree with the model", list(faults)


def _check_meanings(machine: type[Machine], forms: Sequence[Instruction]) -> tuple[str, list[str]]:
    summary = f"{machine.NAME}: {len(forms)} forms of instruction must agree with the model"
    return summary, meanings.disagreements(machine, forms) if forms else []


def mutate(routines: Sequence[Routine], pool: Executor) -> bool:
    # The workers have not started yet, so they inherit these, and never run Cargo themselves.
    for routine in routines:
        mutation.test_operands(routine)
    total: Counter[Verdict] = Counter()
    for routine in routines:
        mutants = mutation.mutants(routine)
        verdicts = list(pool.map(mutation.judge, mutants))
        counts = ", ".join(f"{verdicts.count(v)} {v.name.lower()}" for v in Verdict)
        print(f"{routine} {len(mutants):4} mutants: {counts}", flush=True)
        for mutant, verdict in zip(mutants, verdicts, strict=True):
            if verdict is not Verdict.CAUGHT:
                print(f"    {verdict.name.lower():9} {mutant.site}")
        total.update(verdicts)
    print()
    for verdict in Verdict:
        print(f"{total[verdict]:5} {verdict.name.lower():9} {verdict.value}")
    return not total[Verdict.UNSOUND]
