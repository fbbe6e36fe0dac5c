"""A linked program's instructions and constants."""

from functools import cache
from io import BytesIO
from typing import Any

import capstone  # type: ignore[import-untyped]
from elftools.elf.constants import P_FLAGS
from elftools.elf.elffile import ELFFile

from .failure import NotProved
from .isa import Instruction, Machine

LONGEST_INSTRUCTION = 15


class Image:
    """Holds the segments that cannot be written, which are the same at run time as in the file."""

    def __init__(self, data: bytes, machine: type[Machine]) -> None:
        self.data, self.machine = data, machine
        self._segments = [
            (range(s["p_vaddr"], s["p_vaddr"] + s["p_filesz"]), s["p_offset"] - s["p_vaddr"])
            for s in ELFFile(BytesIO(data)).iter_segments("PT_LOAD")
            if not s["p_flags"] & P_FLAGS.PF_W
        ]

    def file_offset(self, address: int) -> int:
        for extent, shift in self._segments:
            if address in extent:
                return int(address + shift)
        raise NotProved(f"it reads {address:#x}, which is not a constant")

    def byte(self, address: int) -> int:
        return self.data[self.file_offset(address)]

    def instruction(self, address: int) -> Instruction:
        start = self.file_offset(address)
        return decode(self.machine, self.data[start : start + LONGEST_INSTRUCTION], address)

    def patched(self, patches: dict[int, bytes]) -> "Image":
        data = bytearray(self.data)
        for address, replacement in patches.items():
            start = self.file_offset(address)
            data[start : start + len(replacement)] = replacement
        return Image(bytes(data), self.machine)


def decode(machine: type[Machine], code: bytes, address: int) -> Instruction:
    for _, size, mnemonic, operands in _disassembler(machine).disasm_lite(code, address, 1):
        return Instruction(address, code[:size], mnemonic, operands)
    raise NotProved(f"the bytes at {address:#x} are not an instruction")


@cache
def _disassembler(machine: type[Machine]) -> Any:
    return capstone.Cs(*machine.DISASSEMBLER)
