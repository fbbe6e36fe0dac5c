"""The one way in which a proof ends badly."""


class NotProved(Exception):
    """An instruction is unknown, an access is out of bounds, or a goal stays open."""
