"""Set the numbers of a calling rule, and enter it against the built-in strategies."""

from collections.abc import Iterator
from math import ceil

from gamelib.cambio.match import Match
from gamelib.cambio.strategies import STRATEGIES, guide
from gamelib.cambio.strategies.strategy import Strategy
from gamelib.experiments import Estimate, Paired, sharpen
from gamelib.kernel import COMPILING
from gamelib.plots.rates import rate_bars
from gamelib.prose import count, decimal, listed, percent
from gamelib.widgets.kit import Experiment, Panel, row, table
from gamelib.widgets.kit.parts import Widget

GAMES = 24_000 if COMPILING else 1200  # against each rival
RIVALS = ("guide", "cautious", "simple", "best")
TRIES_SHOWN = 6


class Tournament(Experiment):
    """The reader's entry plays its cards as the guide does. Only its calling differs."""

    def __init__(self) -> None:
        super().__init__("Enter the tournament")
        halves = [k / 2 for k in range(25)]

        def weight(label: str, value: float) -> Widget:
            return self.slider(label, value, halves, "{:g}".format, self.outdate)

        self.weights = {
            "own_unknown": weight("Your unknown card", 6),
            "their_unknown": weight("Theirs, unknown to them", 6),
            "their_known": weight("Theirs, known to them", 5),
            "margin": self.slider("Lead needed to call", 0, range(-4, 21), action=self.outdate),
        }
        self.players = self.choice("Players", {str(n): n for n in (2, 3, 4)}, 2, self.outdate)
        fields = {name: (name,) for name in RIVALS} | {"all four": RIVALS}
        self.rivals = self.menu("Against", fields, RIVALS[:1], self.outdate)
        self.play = self.button("Play", lambda: self.run(self._play()), classes="gl-primary")
        self.plot, self.history = Panel(), Panel()
        self.tries: dict[tuple[str, int, str], Estimate] = {}
        self.games = 0  # played by the entry as it now stands
        self.arrange(
            *self.weights.values(),
            row(self.players, self.rivals),
            row(self.play),
            below=[self.plot, self.history],
        )

    @property
    def entry(self) -> Strategy:
        return guide.but("yours", **{name: each.value for name, each in self.weights.items()})

    def outdate(self) -> None:
        self.stop()
        self.games = 0
        self.plot.show()

    def refresh(self) -> None:
        if self.games:
            return
        own, unknown, known, margin = (each.value for each in self.weights.values())
        limit = ceil(2 * unknown + 2 * known - 2 * own - margin) - 1
        opening = f"if its two known cards total {decimal(limit, 0)} or less"
        if not -2 <= limit < 20:
            opening = "whatever it holds" if limit > 0 else "with no hand at all"
        self.say(f"As the first player, this rule would call on the first turn {opening}.")

    def _play(self) -> Iterator[float]:
        players, rivals = self.players.value, self.rivals.value
        tables = [Match([self.entry, *[STRATEGIES[rival]] * (players - 1)]) for rival in rivals]
        label = " / ".join(f"{each.value:g}" for each in self.weights.values())
        for result in sharpen(Paired(*tables), GAMES, seconds=0.08):
            self.games = result.games
            rates = {rival: result.win_rate(players * place) for place, rival in enumerate(rivals)}
            self.tries |= {(label, players, rival): rate for rival, rate in rates.items()}
            self.plot.show(rate_bars({f"Against {r}": rates[r] for r in rivals}, players=players))
            recent = list(self.tries.items())[-TRIES_SHOWN:]
            rows = [
                (tried, f"{size - 1} × {rival}", f"{rate:.0%}")
                for (tried, size, rival), rate in recent
            ]
            self.history.show(table(("Your tries", "Against", "Won"), rows))
            wins = listed(f"{rate:.0%} against {rival}" for rival, rate in rates.items())
            self.say(
                f"After {count(self.games)} games your rule wins {wins}. "
                f"A fair share is {percent(1 / players)}."
            )
            yield self.games / GAMES
