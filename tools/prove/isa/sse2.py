"""The SSE2 instructions with which the compiler copies words and counts carries."""

from collections.abc import Callable

from ..words import (
    Word,
    concat,
    extract,
    insert,
    lanes,
    shift_left,
    to_signed,
    zero_extend,
)
from .x86_64 import X86, meaning

# The width of a lane, by the letter for it in a mnemonic.
LANE_BITS = {"b": 8, "w": 16, "d": 32, "q": 64, "dq": 128}


def _each_lane(m: X86, target: str, source: str, bits: int, function: Callable[..., Word]) -> None:
    x, y = (lanes(word, bits) for word in m.pair(target, source))
    m.write(target, concat(*map(function, x, x if target == source else y)))


@meaning.of("movq", "movd")
def move_low_lane(m: X86, target: str, source: str) -> None:
    low = extract(m.read(source), 0, LANE_BITS[m.instruction.mnemonic[-1]])
    m.write(target, zero_extend(low, m.width(target)))


@meaning.of("movsd")
def merge_low_lane(m: X86, target: str, source: str) -> None:
    m.write(target, insert(m.registers[target], 0, extract(m.registers[source], 0, 64)))


@meaning.of("pand", "andpd", "pandn", "por", "pxor", "xorps")
def logic(m: X86, target: str, source: str) -> None:
    others: dict[str, Callable[[Word, Word], Word]] = {
        "pandn": lambda x, y: m.alu.and_(m.alu.invert(x), y),
        "por": m.alu.or_,
        "pxor": m.alu.xor,
        "xorps": m.alu.xor,
    }
    _each_lane(m, target, source, 64, others.get(m.instruction.mnemonic, m.alu.and_))


@meaning.of("paddq")
def add(m: X86, target: str, source: str) -> None:
    _each_lane(m, target, source, 64, lambda x, y: m.alu.add(x, y)[0])


@meaning.of("pcmpgtb", "pcmpgtd")
def compare(m: X86, target: str, source: str) -> None:
    bits = LANE_BITS[m.instruction.mnemonic[-1]]

    def greater(x: int, y: int) -> int:
        return -(to_signed(x, bits) > to_signed(y, bits))

    _each_lane(m, target, source, bits, lambda x, y: m.alu.apply(greater, bits, x, y))


@meaning.of("psllw", "pslld", "psllq", "pslldq", "psrad")
def shift(m: X86, target: str, count: str) -> None:
    name = m.instruction.mnemonic
    operation = m.alu.shift_right_signed if name == "psrad" else shift_left
    bits = int(count, 0) * (8 if name == "pslldq" else 1)
    shifted = (operation(lane, bits) for lane in lanes(m.read(target), LANE_BITS[name[4:]]))
    m.write(target, concat(*shifted))


@meaning.of("pshufd")
def shuffle(m: X86, target: str, source: str, order: str) -> None:
    words = lanes(m.read(source), 32)
    m.write(target, concat(*(words[int(order, 0) >> 2 * i & 3] for i in range(4))))


@meaning.of(*(f"punpck{half}{size}" for half in "lh" for size in ("bw", "wd", "dq", "qdq")))
def interleave(m: X86, target: str, source: str) -> None:
    half, size = m.instruction.mnemonic[6], m.instruction.mnemonic[7]
    start = 64 if half == "h" else 0
    x, y = (lanes(extract(w, start, start + 64), LANE_BITS[size]) for w in m.pair(target, source))
    m.write(target, concat(*(lane for pair in zip(x, y, strict=True) for lane in pair)))


@meaning.of("packsswb", "packssdw")
def pack_saturating(m: X86, target: str, source: str) -> None:
    bits = LANE_BITS[m.instruction.mnemonic[-1]]

    def saturate(x: int) -> int:
        return max(-(1 << bits - 1), min(to_signed(x, 2 * bits), (1 << bits - 1) - 1))

    wide = lanes(concat(*m.pair(target, source)), 2 * bits)
    m.write(target, concat(*(m.alu.apply(saturate, bits, lane) for lane in wide)))


@meaning.of("pmovmskb", "movmskps")
def gather_signs(m: X86, target: str, source: str) -> None:
    bits = 8 if m.instruction.mnemonic == "pmovmskb" else 32
    signs = (extract(lane, bits - 1, bits) for lane in lanes(m.read(source), bits))
    m.write(target, zero_extend(concat(*signs), m.width(target)))
