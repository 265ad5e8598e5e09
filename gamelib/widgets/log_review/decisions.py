"""The costliest decisions in saved card games, as each game's coach sees them."""

from collections.abc import Iterator
from dataclasses import replace

from gamelib.cards.review import Review
from gamelib.logs.files import SavedCards
from gamelib.widgets.cards.review import summary, verdicts_html


class CardReview:
    """All the saved games of one `kind`. `work` carries on from the last game that it finished."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.games: dict[str, SavedCards] = {}
        self.found: dict[str, Review] = {}
        self.problems: dict[str, str] = {}

    def add(self, name: str, saved: SavedCards) -> None:
        self.games[name] = saved
        self.found.pop(name, None)
        self.problems.pop(name, None)

    @property
    def waiting(self) -> list[str]:
        finished = {name for name, review in self.found.items() if review.finished}
        return [name for name in self.games if name not in finished and name not in self.problems]

    def work(self) -> Iterator[float]:
        names = self.waiting
        for finished, name in enumerate(names):
            try:
                for review in self.games[name].judge():
                    self.found[name] = review
                    yield (finished + review.done) / len(names)
            except ValueError as error:
                self.problems[name] = f"{name} cannot be reviewed: {error}."
        yield 1

    @property
    def review(self) -> Review:
        """The games as one. Where there are several, each verdict names its file."""
        verdicts = [
            replace(each, when=f"{name}, {each.when.lower()}") if len(self.games) > 1 else each
            for name, review in self.found.items()
            for each in review.verdicts
        ]
        method = next((review.method for review in self.found.values()), "")
        return Review(verdicts, method, 1 - len(self.waiting) / len(self.games))

    @property
    def verdict(self) -> str:
        return " ".join([summary(self.review), *self.problems.values()])

    def _repr_html_(self) -> str:
        return verdicts_html(self.review)
