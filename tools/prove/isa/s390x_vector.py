"""s390x's vector instructions. Element 0 is the leftmost, which is the most significant."""

from ..algebra import bounds
from ..algebra.linear import Form
from ..failure import NotProved
from ..words import Word, concat, constant, extract, insert, lanes
from .s390x import S390x, meaning, register_range

# The manual leaves the product of longer operands unpredictable, although emulators compute it.
VMSL_OPERAND_BITS = 56


def _elements(m: S390x, register: str, bits: int) -> list[Word]:
    return lanes(m.registers[register], bits)[::-1]


def _set_elements(m: S390x, register: str, elements: list[Word]) -> None:
    m.set_register(register, concat(*elements[::-1]))


@meaning.of("vzero")
def zero(m: S390x, target: str) -> None:
    m.set_register(target, constant(0, 128))


@meaning.of("vlr")
def move(m: S390x, target: str, source: str) -> None:
    m.set_register(target, m.registers[source])


@meaning.of("vl")
def load(m: S390x, target: str, address: str, _alignment_hint: str = "") -> None:
    load_multiple(m, target, target, address)


@meaning.of("vst")
def store(m: S390x, source: str, address: str, _alignment_hint: str = "") -> None:
    m.store(m.effective_address(address), m.registers[source])


@meaning.of("vlm")
def load_multiple(m: S390x, first: str, last: str, address: str) -> None:
    for i, name in enumerate(register_range(first, last)):
        m.set_register(name, m.load(m.effective_address(address, 16 * i), 16))


@meaning.of("vlrepg")
def load_and_replicate(m: S390x, target: str, address: str) -> None:
    _set_elements(m, target, [m.read(address)] * 2)


@meaning.of("vleg")
def load_element(m: S390x, target: str, address: str, index: str) -> None:
    m.set_register(target, insert(m.registers[target], 64 - 64 * int(index), m.read(address)))


@meaning.of("vsteg")
def store_element(m: S390x, source: str, address: str, index: str) -> None:
    m.store(m.effective_address(address), _elements(m, source, 64)[int(index)])


@meaning.of("ld")
def load_float(m: S390x, target: str, address: str) -> None:
    """A floating-point register is half of a vector, and the other half becomes unpredictable."""
    _set_elements(m, target.replace("f", "v"), [m.read(address), m.alu.unknown(64)])


@meaning.of("std")
def store_float(m: S390x, source: str, address: str) -> None:
    store_element(m, source.replace("f", "v"), address, "0")


@meaning.of("vperm")
def permute(m: S390x, target: str, left: str, right: str, pattern: str) -> None:
    sources, chosen = _elements(m, left, 8) + _elements(m, right, 8), []
    for byte in _elements(m, pattern, 8):
        if (index := byte.known()) is None:
            raise NotProved("the permutation is not a constant")
        chosen.append(sources[index % 32])
    _set_elements(m, target, chosen)


@meaning.of("vpdi")
def permute_doublewords(m: S390x, target: str, left: str, right: str, mask: str) -> None:
    first, second = int(mask, 0) >> 2 & 1, int(mask, 0) & 1
    _set_elements(m, target, [_elements(m, left, 64)[first], _elements(m, right, 64)[second]])


@meaning.of("vsldb")
def shift_left_double(m: S390x, target: str, left: str, right: str, count: str) -> None:
    end = 256 - 8 * (int(count, 0) % 16)
    m.set_register(target, extract(concat(m.registers[right], m.registers[left]), end - 128, end))


@meaning.of("vaq")
def add(m: S390x, target: str, left: str, right: str) -> None:
    m.set_register(target, m.alu.add(m.registers[left], m.registers[right])[0])


@meaning.of("vmslg")
def multiply_sum(m: S390x, target: str, left: str, right: str, addend: str, doubled: str) -> None:
    products = []
    for x, y, flag in zip(_elements(m, left, 64), _elements(m, right, 64), (8, 4), strict=True):
        if not all(bounds.at_most(m.alu.unsigned(w), 2**VMSL_OPERAND_BITS - 1) for w in (x, y)):
            raise NotProved(f"an operand may have more than {VMSL_OPERAND_BITS} bits")
        products.append((2 if int(doubled, 0) & flag else 1, m.alu.product(x, y)))
    m.set_register(target, m.alu.add(Word(128, Form.combination(products)), m.registers[addend])[0])
