"""A tap for each way in which a reader's file can be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from gamelib.sheets import Ambiguous, Choice
from gamelib.widgets.kit.experiment import Action, Experiment


class Question:
    """A tap adds to `answers`, which are keywords for the reader, and then runs `again`."""

    def __init__(self, experiment: Experiment, again: Action | None = None) -> None:
        self.experiment, self.again = experiment, again
        self.answers: dict[str, str] = {}

    def show(self, error: Ambiguous) -> str:
        """Offer the choices, and give back the question for the experiment to `warn` with."""
        taps = {choice.description: partial(self._answer, choice) for choice in error.choices}
        self.experiment.notice.offer(taps)
        return error.about(error.question)

    @contextmanager
    def asking(self) -> Iterator[None]:
        """Read within this, and a doubt becomes the experiment's message and these buttons."""
        try:
            yield
        except Ambiguous as error:
            raise ValueError(self.show(error)) from None

    def forget(self) -> None:
        """One file's answers do not hold for the next."""
        self.answers = {}

    def _answer(self, choice: Choice) -> None:
        self.answers = self.answers | dict(choice.options)
        if self.again:
            self.again()
