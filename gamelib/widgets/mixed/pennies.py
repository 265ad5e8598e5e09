"""Matching pennies against the pattern-spotter: by hand, and with a bent coin."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import sqrt
from typing import Any

from gamelib.experiments import Estimate
from gamelib.matrix.named import matching_pennies
from gamelib.matrix.spotter import MAX_ROUNDS, Round, Spotter, bent_coin
from gamelib.plots import Axis, Chart, Dots, Line, band
from gamelib.plots.marks import Mark
from gamelib.plots.matrix import guarantee_lines
from gamelib.prose import count, decimal, percent
from gamelib.widgets.kit import Download, Experiment, Panel, checked, fold, read_json, row
from gamelib.widgets.mixed.noticing import NAMES, noticed

COINS_SHOWN = 8


class BeatTheSpotter(Experiment):
    """The reader picks each coin, and wins a penny when the spotter guesses wrong."""

    def __init__(self) -> None:
        super().__init__("Beat the pattern-spotter")
        self.spotter = Spotter()
        self.keep("rounds", lambda: self.spotter.record(), self.replay)
        self.coins, self.race, self.thinking = Panel(), Panel(), Panel()
        self.saved = Download()
        self.heads, self.tails = (
            self.button(name.title(), partial(self.play, coin), classes="gl-primary gl-repeats")
            for coin, name in NAMES.items()
        )
        more = row(
            self.button("Toss a real coin 50 times", self.toss),
            self.saved,
            self.upload("Load saved rounds", self.load, ".json"),
        )
        self.arrange(
            row(self.heads, self.tails, classes="pennies-choices"),
            self.coins,
            below=[
                self.race,
                fold("What has it noticed?", self.thinking),
                fold("More ways to play", more),
            ],
        )

    def play(self, coin: str) -> None:
        if len(self.spotter.rounds) >= MAX_ROUNDS:
            raise ValueError(f"A game ends after {count(MAX_ROUNDS)} rounds. Start again.")
        self.spotter.play(coin)

    def toss(self) -> None:
        fair = bent_coin(0.5)
        for _ in range(50):
            self.play(fair(self.spotter.rounds))

    def replay(self, record: object) -> None:
        self.spotter = Spotter.replay(record)

    def load(self, name: str, content: bytes) -> None:
        self.undoable(f"You loaded {name}.")
        self.replay(read_json(name, content))

    def refresh(self) -> None:
        rounds = self.spotter.rounds
        self.coins.show(coin_rows(rounds))
        self.race.show(winnings_chart(rounds))
        self.thinking.show(*(f"<p>{sentence}</p>" for sentence in noticed(self.spotter)))
        self.saved.offer("Save these rounds", "pennies.json", json.dumps(self.spotter.record()))
        if not rounds:
            self.say("The spotter has made its guess. You win if you pick the other side.")
            return
        last, wins = rounds[-1], sum(played.won for played in rounds)
        self.say(
            f"You played {NAMES[last.coin]} and it guessed {NAMES[last.guess]}: you "
            f"{'win' if last.won else 'lose'}. You have won {wins} of {len(rounds)} "
            f"({percent(wins / len(rounds))})."
        )


def coin_rows(rounds: Sequence[Round]) -> str:
    recent = rounds[-COINS_SHOWN:]
    blank = '<span class="penny"></span>' * (COINS_SHOWN - len(recent))
    yours = "".join(_penny(r.coin, "yours" if r.won else "") for r in recent)
    its = "".join(_penny(r.guess, "" if r.won else "its") for r in recent)
    return (
        f'<div class="pennies"><b class="p1">You</b>{yours}{blank}'
        f'<b class="p0">Spotter</b>{its}{blank}</div>'
    )


def _penny(side: str, winner: str) -> str:
    return f'<span class="penny {winner}">{side}</span>'


def luck(rounds: float) -> float:
    """How far from zero a fair coin's winnings stay, about 19 times in 20."""
    return 1.96 * sqrt(rounds)


def winnings_chart(rounds: Sequence[Round]) -> Chart:
    totals = list(accumulate((1 if played.won else -1 for played in rounds), initial=0))
    span = 50 * (len(rounds) // 50 + 1)
    reach = max(luck(span), *map(abs, totals))
    stride = len(totals) // 300 + 1  # No more points than the chart has pixels.
    path = [*list(enumerate(totals))[::stride], (len(rounds), totals[-1])]
    steps = [span * (k / 24) ** 2 for k in range(25)]
    marks: list[Mark] = [
        band([(n, -luck(n), luck(n)) for n in steps]),
        Line([(n, luck(n)) for n in steps], "muted", "what luck explains", width=0.5),
        Line(path, "second", width=2.5),
        Dots(path[-1:], "second"),
    ]
    alt = f"Your winnings round by round: {totals[-1]} pennies after {len(rounds)} rounds."
    x, y = Axis("Rounds", 0, span), Axis("Your pennies", -reach, reach, colour="second")
    return Chart(x, y, marks, alt=alt, height=200)


class BentCoin(Experiment):
    """A coin of any bias: what it guarantees in theory, and what it wins from the spotter."""

    ROUNDS, BATCH = 20_000, 200

    def __init__(self) -> None:
        super().__init__("Bend the coin")
        self.heads = self.percent_slider("Chance of heads", Fraction(7, 10), action=self.forget)
        self.played = self.total = 0
        self.keep("trial", lambda: [self.played, self.total], self.recall)
        self.plot = Panel()
        play = self.button(
            f"Play {count(self.ROUNDS)} rounds",
            lambda: self.run(self.trial()),
            classes="gl-primary",
        )
        self.arrange(self.heads, self.plot, row(play))

    def forget(self) -> None:
        self.stop()
        self.played = self.total = 0

    def recall(self, data: Any) -> None:
        played, total = checked(data, (range(self.ROUNDS + 1), int))
        self.played, self.total = played, checked(total, range(-played, played + 1))

    def refresh(self) -> None:
        heads, played = self.heads.value, self.played
        chart = guarantee_lines(matching_pennies(), 1, at=heads)
        if played:
            mean = Estimate.bounded(played, self.total, squares=played, least=-1, most=1)
            result = Dots([(heads, mean)], "third", "against the spotter")
            self.plot.show(replace(chart, marks=[*chart.marks, result]))
            self.say(
                f"After {count(played)} rounds against the spotter, this coin averages "
                f"{mean:.3f} pennies a round."
            )
            return
        self.plot.show(chart)
        worst = min(matching_pennies().expected_payoffs(g, [heads, 1 - heads])[1] for g in (0, 1))
        self.say(f"Against the best guess, this coin averages {decimal(worst)} pennies a round.")

    def trial(self) -> Iterator[float]:
        spotter, coin = Spotter(), bent_coin(self.heads.value)
        self.played = self.total = 0
        while self.played < self.ROUNDS:
            self.total += sum(1 if spotter.play(coin(())).won else -1 for _ in range(self.BATCH))
            self.played += self.BATCH
            self.refresh()
            yield self.played / self.ROUNDS
