"""Exact reasoning about integers. Nothing here knows a CPU or a modulus."""
