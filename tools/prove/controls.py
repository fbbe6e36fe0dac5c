"""Planted faults. A run fails unless the prover refuses each, and for the right reason."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from . import carries, meanings, programs, proof
from .contracts import Contract, Operand, contract
from .failure import NotProved
from .image import decode
from .isa import X86, Instruction
from .mutation import mutants
from .programs import Kernel, Routine


@dataclass(frozen=True)
class Control:
    fault: str
    reason: str
    """Part of the message that must refuse it."""
    attempt: Callable[[], object]

    def is_refused(self) -> bool:
        try:
            self.attempt()
        except NotProved as failure:
            return self.reason in str(failure)
        return False


def controls(kernel: Kernel) -> Iterator[Control]:
    mul, add = (programs.find(kernel, "p256.p", name) for name in ("mul", "add_mod"))
    yield from _wrong_claims(mul, add)
    yield from _wrong_code(mul)
    yield Control("a wrong meaning", "another value", partial(_test_wrong_meaning, add))


def _wrong_claims(mul: Routine, add: Routine) -> Iterator[Control]:
    """Sound code, held to a contract that it does not meet."""
    modulus, m = mul.modulus, mul.modulus.value
    product, sum_ = contract("mul", modulus), contract("add_mod", modulus)

    def claim(routine: Routine, terms: Contract) -> Callable[[], object]:
        return partial(proof.prove, routine, programs.image(routine.kernel.machine), terms)

    other = contract("mul", replace(modulus, value=programs.MODULI["p256.n"]))
    yield Control("another modulus", "congruence", claim(mul, other))
    yield Control(
        "another product",
        "sum to a * b",
        claim(mul, replace(product, prove=lambda x, r: product.prove([x[0], x[1] + 1], r))),
    )
    larger = replace(product, prove=lambda x, result: product.prove(x, result + m))
    yield Control("a result too large by m", "bound", claim(mul, larger))
    larger = replace(sum_, prove=lambda x, result: sum_.prove(x, result + m))
    yield Control("a sum too large by m", "postcondition", claim(add, larger))
    yield Control(
        "a sum for a difference", "postcondition", claim(add, contract("sub_mod", modulus))
    )
    short = replace(product, operands=[Operand(3, 2**192 - 1)] * 2)
    yield Control("a read past an operand", "reads outside", claim(mul, short))
    short = replace(product, result_words=modulus.words)
    yield Control("a write past the result", "writes outside", claim(mul, short))


def _wrong_code(mul: Routine) -> Iterator[Control]:
    """Patched code, held to the real contract."""
    machine = mul.kernel.machine
    image = programs.image(machine)

    def patch(patches: carries.Patches) -> Callable[[], object]:
        return partial(proof.prove, mul, image.patched(patches))

    # Some carries are always zero, so running the code picks one that matters.
    inputs = proof.samples(mul)
    right = programs.call(mul.kernel, ((mul, x) for x in inputs))
    wrong = next(m for m in reversed(mutants(mul)) if m.results(inputs) != right)
    yield Control("a dropped carry", "open goal", patch(wrong.patches))
    # A conditional branch, for which there is no meaning.
    branch = {"x86_64": "7200", "aarch64": "22000054", "s390x": "a7340002"}[machine.NAME]
    yield Control("a branch", "is unknown", patch({mul.address: bytes.fromhex(branch)}))

    instructions = proof.prove(mul, image).instructions
    if machine is X86:
        last_pop = instructions[-2]
        pop_rcx = {last_pop.address: b"\x48\x59"[-len(last_pop.encoding) :]}
        yield Control("a register not restored", "belongs to its caller", patch(pop_rcx))
        store_to_a = {mul.address: bytes.fromhex("488906")}
        yield Control("a write to an operand", "read-only", patch(store_to_a))
        deep_store = {mul.address: bytes.fromhex("4889842400ffffff")}
        yield Control("a write below the stack", "below the stack", patch(deep_store))
    if mul.kernel.name == "vmsl":
        # The constants start with the permutation that cuts limbs, whose first byte picks a zero.
        table = next(i for i in instructions if i.mnemonic == "larl").operands[1]
        yield Control("a limb of 64 bits", "more than 56 bits", patch({int(table, 0): b"\x08"}))


def _test_wrong_meaning(add: Routine) -> None:
    """Shows the model an addition without its carry, while the CPU runs the real one."""
    mutant = next(m for m in mutants(add) if m.site.mnemonic in ("adc", "adcs", "alcg", "alcgr"))
    machine, site = add.kernel.machine, mutant.site
    wrong = decode(machine, mutant.patches[site.address], site.address)
    mixed = Instruction(site.address, site.encoding, wrong.mnemonic, wrong.operand_text)
    for message in meanings.disagreements(machine, [mixed]):
        raise NotProved(message)
