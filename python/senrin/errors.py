"""What goes wrong, and what only deserves a word."""

import warnings


class Error(Exception):
    """A problem with a graph or a file. `node` and `port` say where it is, if it has a place."""

    def __init__(self, message: str, node: str | None = None, port: str | None = None) -> None:
        super().__init__(message, node, port)
        self.node, self.port = node, port

    def __str__(self) -> str:
        return str(self.args[0])


class SenrinWarning(UserWarning):
    """Something was ignored or left out."""


def warn_of(messages: list[str]) -> None:
    """Blames the line that called the caller."""
    for message in messages:
        warnings.warn(message, SenrinWarning, stacklevel=3)
