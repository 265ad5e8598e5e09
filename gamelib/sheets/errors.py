"""The two ways in which a sheet is refused: no reading fits it, or more than one does."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple


class SheetError(ValueError):
    """A refusal that can say which file it is about, without losing its type."""

    source = ""

    def __str__(self) -> str:
        return self.about(super().__str__())

    def about(self, message: str) -> str:
        return f"{self.source}: {message}" if self.source else message


class CellError(SheetError):
    """A cell at fault. Rows and columns count from 1, and no column means the whole row."""

    def __init__(self, row: int, column: int | None, reason: str) -> None:
        super().__init__(row, column, reason)
        self.row, self.column, self.reason = row, column, reason

    def __str__(self) -> str:
        return self.about(f"{place(self.row, self.column)}: {self.reason}")


class Choice(NamedTuple):
    """One reading, and the keyword arguments that ask the reader for it."""

    description: str
    options: Mapping[str, str]

    def keywords(self) -> str:
        return ", ".join(f'{name}="{value}"' for name, value in self.options.items())

    def flags(self) -> str:
        return " ".join(f"--{n.replace('_', '-')} {value}" for n, value in self.options.items())


class Ambiguous(SheetError):
    """Several readings fit. A page shows the `question`, and a button for each of the `choices`."""

    def __init__(self, question: str, choices: Sequence[Choice]) -> None:
        super().__init__(question, choices)
        self.question, self.choices = question, list(choices)

    def __str__(self) -> str:
        return self._listing(Choice.keywords)

    def for_command(self) -> str:
        return self._listing(Choice.flags)

    def _listing(self, spell: Callable[[Choice], str]) -> str:
        lines = [f"  {spell(choice)}: {choice.description}" for choice in self.choices]
        return self.about("\n".join([f"{self.question} Choose with:", *lines]))


def place(row: int, column: int | None = None) -> str:
    return f"row {row}" if column is None else f"row {row}, column {column}"


@contextmanager
def reading_from(source: object) -> Iterator[None]:
    """Put a file's name before any refusal of it."""
    try:
        yield
    except SheetError as error:
        error.source = str(source)
        raise
    except ValueError as error:
        raise ValueError(f"{source}: {error}") from None
