"""The costliest decisions in saved card games, as each game's coach sees them."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any, NamedTuple

from gamelib.logs.files import SavedCards
from gamelib.prose import count, decimal, listed
from gamelib.widgets.kit import table

MOST_SHOWN = 8


class Slip(NamedTuple):
    size: float
    when: str
    played: str
    better: str
    cost: str


class Progress(NamedTuple):
    done: float
    decisions: int
    slips: list[Slip]


# Each coach imports its game when it is called, so that a sheet of pennies waits for no engine.


def cambio(game: Any, _seat: int) -> Iterator[Progress]:
    from gamelib.cambio.review import COACH, decisions_of, weigh_all
    from gamelib.cambio.strategies import named
    from gamelib.widgets.cambio.review import words

    decisions = decisions_of(game)
    for done in weigh_all(decisions, [named(COACH)] * (game.players - 1)):
        slips = [
            Slip(
                option.loss.value,
                f"Decision {number}",
                words(decision, decision.played),
                words(decision, decision.options[0].move),
                f"{100 * option.loss:.0f}",
            )
            for number, decision in enumerate(decisions, 1)
            if decision.played and (option := decision.option(decision.played))
            if decision.is_mistake(decision.played)
        ]
        yield Progress(done, len(decisions), slips)


def fish(game: Any, seat: int) -> Iterator[Progress]:
    from gamelib.logs.fish import review
    from gamelib.widgets.fish.words import describe

    moves, slips = sum(event.seat == seat for event in game.history), []
    for made, slip in enumerate(review(game, seat), 1):
        if slip:
            played = describe(slip.played, game.names)
            better = describe(slip.better, game.names) if slip.better else "Wait"
            if better == played:
                better += ", placed differently"
            size, cost = (inf, "the set") if slip.cost is None else (slip.cost, decimal(slip.cost))
            slips.append(Slip(size, f"Move {slip.number}", played, better, cost))
        yield Progress(made / moves, moves, slips)


def duel(game: Any, seat: int) -> Iterator[Progress]:
    from gamelib.fish.duel import Duel
    from gamelib.fish.duel.game import NEGLIGIBLE
    from gamelib.fish.duel.studies import stored_strategy
    from gamelib.kernel.cards import short_name

    if game.rules != Duel():
        raise ValueError("only a duel of six cards, in which both may troll, can be reviewed here")
    decisions, slips = game.review(seat, stored_strategy(1 - seat)), []
    for decision in decisions:
        if (cost := float(decision.cost)) > NEGLIGIBLE:
            played = f"Ask for {short_name(decision.card)}"
            better = f"Ask for {listed(map(short_name, decision.best), 'or')}"
            when = f"Move {decision.number + 1}"
            slips.append(Slip(cost, when, played, better, decimal(100 * cost, 1)))
    yield Progress(1, len(decisions), slips)


COACHES: dict[str, tuple[Callable[[Any, int], Iterator[Progress]], str]] = {
    "cambio": (
        cambio,
        "A cost is in points of winning chance, from redealing the cards that were hidden and "
        "letting the strongest bot play on in every seat. Only losses that are clear of luck are "
        "listed, and the largest tend to be overstated.",
    ),
    "fish": (
        fish,
        "A cost is in the strongest bot’s own score, which weighs the chance of a hit, the set at "
        "stake and what is given away. It is that bot’s opinion, and not a chance of winning.",
    ),
    "duel": (duel, "A cost is in points of winning chance against the solver, and is exact."),
}


class CardReview:
    """All the saved games of one `kind`. `work` carries on from the last game that it finished."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.games: dict[str, SavedCards] = {}
        self.found: dict[str, Progress] = {}
        self.problems: dict[str, str] = {}

    @property
    def waiting(self) -> list[str]:
        return [name for name in self.games if name not in self.found or self.found[name].done < 1]

    def work(self) -> Iterator[float]:
        coach, names = COACHES[self.kind][0], self.waiting
        for finished, name in enumerate(names):
            saved, self.found[name] = self.games[name], Progress(0, 0, [])
            try:
                for self.found[name] in coach(saved.game, saved.seat):
                    yield (finished + self.found[name].done) / len(names)
            except ValueError as error:
                self.problems[name] = f"{name} cannot be reviewed: {error}."
            self.found[name] = self.found[name]._replace(done=1)
        yield 1

    @property
    def slips(self) -> list[Slip]:
        """The costliest first."""
        several = len(self.games) > 1
        slips = [
            slip._replace(when=f"{name}, {slip.when.lower()}") if several else slip
            for name, progress in self.found.items()
            for slip in progress.slips
        ]
        return sorted(slips, key=lambda slip: -slip.size)

    @property
    def verdict(self) -> str:
        if self.waiting:
            return "The coach has not finished going over your decisions."
        decisions, slips = sum(progress.decisions for progress in self.found.values()), self.slips
        words = f"Decisions reviewed: {count(decisions)}. The coach faults {len(slips) or 'none'}."
        if slips:
            words += f" The costliest was “{slips[0].played}”."
        return " ".join([words, *self.problems.values()])

    def _repr_html_(self) -> str:
        rows = [slip[1:] for slip in self.slips[:MOST_SHOWN]]
        listing = table(("When", "You chose", "Better", "Cost"), rows) if rows else ""
        note = f'<p class="gl-muted">{COACHES[self.kind][1]}</p>'
        return f'<div class="log-table">{listing}</div>{note}'
