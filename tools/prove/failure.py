"""The ways in which a proof fails."""


class NotProved(Exception):
    """An instruction is unknown, an access is out of bounds, or a goal stays open."""


class OpenGoal(NotProved):
    """The code was understood, but its postcondition does not follow."""

    def __str__(self) -> str:
        return f"open goal: {self.args[0]}"
