"""A match between two Fish teams, with sliders for their trolling and their memory."""

from collections.abc import Iterator
from time import perf_counter
from typing import NamedTuple

from gamelib.experiments import Estimate, Result, Tally
from gamelib.fish.match import Match, share, total
from gamelib.fish.rules import Rules
from gamelib.fish.strategies import STRATEGIES, Strategy
from gamelib.fish.studies.strength import forgetting, league
from gamelib.fish.studies.trolling import RATES, troll_rates, trolling_at
from gamelib.plots import Axis, Chart, Dots, Line, band
from gamelib.plots.marks import Mark
from gamelib.prose import count, decimal, interval, percent
from gamelib.widgets.kit import Experiment, Panel, column, row, side_by_side, table

GAMES = 100  # for each press of the button
SEED = 0
STEP_SECONDS = 0.06
MEMORIES = (50, 60, 70, 80, 85, 90, 95, 98, 100)
OWN_WAY = -1  # `best` judges each troll, and the convention never trolls
TROLLS = (OWN_WAY, *RATES)
SIDES = ("Blue", "Orange")


class Team(NamedTuple):
    """A strategy by name, with its memory and its troll rate in percent."""

    name: str
    memory: int = 100
    trolls: int = OWN_WAY

    def strategy(self, against: "Team") -> Strategy:
        """A team with a set rate knows its opponents' rate, as in the stored matches."""
        player = STRATEGIES[self.name].but(memory=self.memory / 100)
        if self.trolls == OWN_WAY:
            return player
        return trolling_at(self.trolls, max(against.trolls, 0), player)

    def __str__(self) -> str:
        memory = f", memory {self.memory}%" if self.memory < 100 else ""
        trolls = f", troll rate {self.trolls}%" if self.trolls != OWN_WAY else ""
        return self.name + memory + trolls


BEST, CONVENTION = Team("best"), Team("convention")


def stored_matches() -> dict[tuple[Team, Team, bool], tuple[Estimate, int]]:
    """The first team's win rate, and the games behind it, wherever a study has played the match."""
    results = {
        (Team(name, memory), CONVENTION, False): result
        for (name, memory), result in forgetting.load().items()
    }
    for (low, high), result in troll_rates.load().items():
        results[Team("best", trolls=low), Team("best", trolls=high), True] = result
    for (first, second, trolling), result in league.load().items():
        results[Team(first), Team(second), trolling] = result
    return {
        (teams[side], teams[1 - side], trolling): (result.win_rate(side), result.games)
        for (*teams, trolling), result in results.items()
        for side in (0, 1)
    }


class TeamMatch(Experiment):
    """Two teams play the same deals from both sides, for as long as the reader likes."""

    def __init__(
        self,
        blue: Team = BEST,
        orange: Team = CONVENTION,
        trolling: bool = False,
    ) -> None:
        super().__init__("A match between two teams")
        self.stored = stored_matches()
        self.results: list[Result] = []
        self.allowed = self.switch("The table allows trolling", trolling, self.restart)
        names = {name: name for name in STRATEGIES}
        self.settings = [
            (
                self.menu(f"{side} team", names, team.name, self.restart),
                self.slider(f"{side} memory", team.memory, MEMORIES, "{}%".format, self.restart),
                self.slider(f"{side} trolling", team.trolls, TROLLS, _rate, self.restart),
            )
            for side, team in zip(SIDES, (blue, orange), strict=True)
        ]
        self.go = self.button("", lambda: self.run(self.play()), classes="gl-primary")
        self.plot, self.figures = Panel(), Panel()
        teams = side_by_side(*(column(*controls) for controls in self.settings))
        self.arrange(teams, row(self.allowed, self.go), self.plot, below=[self.figures])

    @property
    def teams(self) -> list[Team]:
        return [
            Team(name.value, memory.value, OWN_WAY if trolls.disabled else trolls.value)
            for name, memory, trolls in self.settings
        ]

    def restart(self) -> None:
        self.stop()
        self.results = []

    def play(self) -> Iterator[float]:
        blue, orange = self.teams
        rules = Rules(trolling=self.allowed.value)
        match = Match([blue.strategy(orange), orange.strategy(blue)], rules)
        first = self.results[-1].deals if self.results else 0
        due = perf_counter() + STEP_SECONDS
        for done in range(GAMES // 2):
            for tally in match.unfold(SEED, first + done):
                if tally:
                    self.add(match, tally)
                if perf_counter() > due:
                    self.refresh()
                    yield done / (GAMES // 2)
                    due = perf_counter() + STEP_SECONDS
        self.refresh()

    def add(self, match: Match, tally: Tally) -> None:
        so_far = self.results[-1].tally + tally if self.results else tally
        self.results.append(Result(match.names, match.rotations, SEED, so_far))

    def refresh(self) -> None:
        for name, _, trolls in self.settings:
            trolls.disabled = not self.allowed.value or name.value == "random"
        blue, orange = self.teams
        stored = self.stored.get((blue, orange, self.allowed.value))
        self.go.description = f"Play {GAMES} more games" if self.results else f"Play {GAMES} games"
        self.plot.show(running_chart(self.results, stored))
        self.figures.show(figures(self.results[-1]) if self.results else "")
        teams = f"Blue ({blue}) against orange ({orange})"
        if self.results:
            games, rate = self.results[-1].games, self.results[-1].win_rate(0)
            self.say(
                f"{teams}: after {count(games)} games blue has won {percent(rate)}. "
                f"Its true rate could be {interval(rate.low, rate.high, 0)}."
            )
        elif stored:
            self.say(f"{teams}: in {count(stored[1])} stored games blue won {stored[0]}.")
        else:
            self.say(f"{teams}: no games yet.")


def _rate(trolls: int) -> str:
    return "own way" if trolls == OWN_WAY else f"{trolls}%"


def running_chart(results: list[Result], stored: tuple[Estimate, int] | None) -> Chart:
    """Blue's win rate so far, inside its narrowing interval."""
    games = results[-1].games if results else 0
    span = GAMES * max(-(-games // GAMES), 1)
    marks: list[Mark] = [Line([(0, 0.5), (span, 0.5)], "muted", width=1, dashed=True)]
    if stored:
        rate, played = stored
        marks.append(band([(x, rate.low, rate.high) for x in (0, span)], "third"))
        marks.append(Line([(0, rate), (span, rate)], "third", f"{count(played)} stored games"))
    if results:
        shown = [*results[:: len(results) // 40 + 1], results[-1]]
        rates = [(result.games, result.win_rate(0)) for result in shown]
        marks.append(band([(x, rate.low, rate.high) for x, rate in rates], "first"))
        marks += [Line(rates, "first"), Dots(rates[-1:], "first", "your match")]
    alt = f"Blue's share of the wins over {count(games)} games, with its 95% interval."
    wins = Axis("Blue wins", percent=True, colour="first")
    return Chart(Axis("Games played", 0, span), wins, marks, alt=alt, height=220)


def figures(result: Result) -> str:
    columns = []
    for team in 0, 1:
        right, made = (
            sum(total(result, f"{right}{kind} declarations", team) for kind in ("free", "forced"))
            for right in ("right ", "")
        )
        columns.append(
            [
                decimal(total(result, "sets", team) / result.games),
                percent(share(result, "hits", "asks", team)),
                percent(share(result, "trolls", "asks", team), 1),
                f"{count(right)} of {count(made)}",
            ]
        )
    labels = ("Sets a game", "Asks that hit", "Asks that were trolls", "Declarations right")
    return table(("So far", *SIDES), zip(labels, *columns, strict=True))
