"""Proves the kernels' machine code right for every input. See README.md."""
