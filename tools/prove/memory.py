"""Memory as named regions of bytes. An access outside them ends the proof."""

from collections.abc import Callable
from dataclasses import dataclass, field

from .failure import NotProved
from .words import Address, Slice, Word, join, lanes

# The regions that every routine has. Offsets in the stack count from the pointer on entry.
STACK = "stack"
IMAGE = "image"


@dataclass
class Region:
    extent: range
    writable: bool
    initial: Callable[[int], Word]
    """The byte at an offset that nothing has written."""
    written: dict[int, Word] = field(default_factory=dict)


class Memory:
    def __init__(self, big_endian: bool) -> None:
        self.regions: dict[str, Region] = {}
        self._order = -1 if big_endian else 1

    def load(self, address: Address, size: int) -> Word:
        region, offsets = self._locate(address, size, "reads")
        slices: list[Slice] = []
        for offset in offsets:
            if offset not in region.written:
                region.written[offset] = region.initial(offset)
            slices += region.written[offset].all_slices()
        return join(slices)

    def store(self, address: Address, word: Word) -> None:
        if not self._locate(address, word.bits // 8, "writes")[0].writable:
            raise NotProved(f"it writes to {address.region}, which is read-only")
        self.initialise(address, word)

    def initialise(self, address: Address, word: Word) -> None:
        region, offsets = self._locate(address, word.bits // 8, "writes")
        region.written.update(zip(offsets, lanes(word, 8), strict=True))

    def _locate(self, address: Address, size: int, verb: str) -> tuple[Region, range]:
        """The region, and the offsets of the bytes from the least significant up."""
        region = self.regions.get(address.region)
        offsets = range(address.offset, address.offset + size)
        if not (region and offsets[0] in region.extent and offsets[-1] in region.extent):
            raise NotProved(f"it {verb} outside {address.region}, at {address.offset}")
        return region, offsets[:: self._order]
