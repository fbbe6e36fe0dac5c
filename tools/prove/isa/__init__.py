"""The meaning of each instruction that the kernels use. `meanings.py` tests them."""

from . import s390x_vector, sse2
from .aarch64 import Arm64
from .machine import Instruction, Machine
from .s390x import S390x
from .x86_64 import X86

# Importing the two extensions adds their instructions.
__all__ = ["X86", "Arm64", "Instruction", "Machine", "S390x", "s390x_vector", "sse2"]
