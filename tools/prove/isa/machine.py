"""What the three instruction sets share: registers, flags, checked accesses and dispatch."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from ..alu import Alu
from ..failure import NotProved
from ..memory import IMAGE, STACK, Memory
from ..words import Address, Word, pointer


@dataclass(frozen=True)
class Instruction:
    address: int
    encoding: bytes
    mnemonic: str
    operand_text: str

    def __str__(self) -> str:
        return f"`{self.mnemonic} {self.operand_text}".rstrip() + f"` at {self.address:#x}"

    @property
    def end(self) -> int:
        return self.address + len(self.encoding)

    @property
    def operands(self) -> list[str]:
        """Split at the commas outside brackets."""
        return re.split(r", (?![^(\[]*[)\]])", self.operand_text) if self.operand_text else []


Meaning = Callable[..., None]
"""Takes the machine, then the text of each operand."""
M = TypeVar("M", bound=Meaning)


class Meanings(dict[str, Meaning]):
    """The instructions of one set, by mnemonic."""

    def of(self, *mnemonics: str) -> Callable[[M], M]:
        def register(meaning: M) -> M:
            self.update(dict.fromkeys(mnemonics, meaning))
            return meaning

        return register


class Machine(ABC):
    """The state of a CPU, in symbols. A subclass gives its ABI and its instructions."""

    NAME: ClassVar[str]
    DISASSEMBLER: ClassVar[tuple[Any, Any]]
    """Capstone's architecture and mode."""
    MEANINGS: ClassVar[Meanings]
    BIG_ENDIAN: ClassVar[bool] = False
    REGISTERS: ClassVar[Mapping[str, int]]
    """Each register's name and width."""
    ARGUMENTS: ClassVar[tuple[str, str, str]]
    STACK_POINTER: ClassVar[str]
    RED_ZONE: ClassVar[int] = 0
    """Bytes below the stack pointer that a routine may use."""
    POPPED: ClassVar[int] = 0
    """Bytes that a return takes off the stack."""
    SAVE_AREA: ClassVar[int] = 0
    """Bytes at the stack pointer on entry that a routine may use."""

    def __init__(self, alu: Alu) -> None:
        self.alu = alu
        self.memory = Memory(self.BIG_ENDIAN)
        self.registers = {name: alu.unknown(bits) for name, bits in self.REGISTERS.items()}
        self.flags: dict[str, Word] = {}
        """A flag that is undefined, or that is not modelled, is absent."""
        self.instruction = Instruction(0, b"", "", "")
        self.next = Address(IMAGE, 0)

    @abstractmethod
    def link(self, return_address: Word) -> None:
        """Puts the return address where a call would."""

    @abstractmethod
    def preserved(self) -> Iterable[Word]:
        """What the ABI has a routine leave as it found it, bar the stack pointer."""

    def execute(self, instruction: Instruction) -> None:
        self.instruction, self.next = instruction, Address(IMAGE, instruction.end)
        meaning = self.MEANINGS.get(instruction.mnemonic)
        try:
            if not meaning:
                raise NotProved("the instruction is unknown")
            meaning(self, *instruction.operands)
        except NotProved as failure:
            raise NotProved(f"{instruction}: {failure}") from None
        except (KeyError, TypeError, ValueError) as error:
            raise NotProved(f"{instruction}: this form is unknown ({error!r})") from error

    def flag(self, name: str) -> Word:
        if name not in self.flags:
            raise NotProved(f"the {name} flag is not defined here")
        return self.flags[name]

    def jump(self, target: Word) -> None:
        self.next = self.address_in(target)

    def code_address(self, text: str) -> Word:
        return pointer(IMAGE, int(text.removeprefix("#"), 0))

    def address_in(self, word: Word) -> Address:
        if not word.address:
            raise NotProved("the address is not a fixed offset from a known pointer")
        return word.address

    def load(self, place: Word, size: int) -> Word:
        return self.memory.load(self._live(place), size)

    def store(self, place: Word, word: Word) -> None:
        self.memory.store(self._live(place), word)

    def set_register(self, name: str, word: Word) -> None:
        assert word.bits == self.REGISTERS[name]
        self.registers[name] = word
        if name == self.STACK_POINTER and word.address and word.address.region == STACK:
            # A signal may overwrite whatever the stack pointer gives up.
            stack, floor = self.memory.regions[STACK], word.address.offset - self.RED_ZONE
            stack.written = {at: byte for at, byte in stack.written.items() if at >= floor}

    def _live(self, place: Word) -> Address:
        address = self.address_in(place)
        if address.region == STACK:
            top = self.address_in(self.registers[self.STACK_POINTER])
            if top.region != STACK or address.offset < top.offset - self.RED_ZONE:
                raise NotProved("it reaches below the stack pointer")
        return address
