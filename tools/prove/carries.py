"""Patches that make one instruction ignore the carry or borrow that reaches it."""

from .isa import X86, Arm64, Instruction, Machine

Patches = dict[int, bytes]

CLEAR_CARRY = bytes.fromhex("f8")
# movq xmm15, rax; mov eax, 0; adox eax, eax; movq rax, xmm15. That leaves the carry flag alone.
CLEAR_OVERFLOW = bytes.fromhex("664c0f6ef8 b800000000 f30f38f6c0 664c0f7ef8")


def drop(machine: type[Machine], instruction: Instruction, spare: int) -> Patches | None:
    """None if the instruction takes no carry. `spare` is code that may be overwritten."""
    if instruction.mnemonic in ("adcx", "adox"):
        clear = CLEAR_CARRY if instruction.mnemonic == "adcx" else CLEAR_OVERFLOW
        detour = clear + instruction.encoding
        back = _x86_jump(spare + len(detour), instruction.end)
        return {instruction.address: _x86_jump(instruction.address, spare), spare: detour + back}
    code = {X86: _x86, Arm64: _arm64}.get(machine, _s390x)(instruction)
    return {instruction.address: code} if code else None


def _x86_jump(source: int, target: int) -> bytes:
    return b"\xe9" + (target - source - 5).to_bytes(4, "little", signed=True)


def _x86(instruction: Instruction) -> bytes | None:
    code = bytearray(instruction.encoding)
    opcode = 1 if code[0] >> 4 == 4 else 0  # After any REX prefix.
    if instruction.mnemonic in ("setb", "seto"):
        return bytes(code[:opcode] + b"\xc6" + code[opcode + 2 :] + b"\0")  # mov target, 0
    # Three bits name the operation: adc 2 becomes add 0, and sbb 3 becomes sub 5.
    operation = {"adc": 0, "sbb": 5}.get(instruction.mnemonic)
    if operation is None:
        return None
    field = opcode + 1 if code[opcode] >= 0x80 else opcode
    code[field] = code[field] & ~0x38 | operation << 3
    return bytes(code)


def _arm64(instruction: Instruction) -> bytes | None:
    word = int.from_bytes(instruction.encoding, "little")
    if instruction.mnemonic in ("adc", "adcs", "sbc", "sbcs"):
        return (word ^ 0x1100_0000).to_bytes(4, "little")  # add, adds, sub, subs
    if instruction.mnemonic == "cset":
        return (0xD280_0000 | word & 31).to_bytes(4, "little")  # mov target, #0
    return None


def _s390x(instruction: Instruction) -> bytes | None:
    code, name = bytearray(instruction.encoding), instruction.mnemonic
    if name in ("alcg", "alcgr", "slbg", "slbgr"):
        code[1 if name.endswith("r") else 5] = 0x0A if name[0] == "a" else 0x0B  # alg, slg
        return bytes(code)
    # The vector kernel's carry is a column's total, shifted down a limb with zeros from v16.
    if name == "vsldb" and instruction.operands[1::2] == ["%v16", "9"]:
        return bytes([0xE7, code[1] & 0xF0, 0, 0, code[4] & 8, 0x44])  # vzero target
    return None
