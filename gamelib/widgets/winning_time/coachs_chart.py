"""A coach's chart of the last minute, solved afresh for the reader's own numbers."""

from functools import lru_cache

from gamelib.last_minute.rates import LONGEST, Rates, nba_rates
from gamelib.last_minute.solution import LastMinute, State
from gamelib.prose import percent
from gamelib.widgets.kit import Download, Experiment, Panel, fold, row
from gamelib.widgets.kit.parts import Widget
from gamelib.widgets.winning_time.call_sheet import KEYS, call_sheet, printable

BALL = "Who has the ball"
TEAM = {
    "three": "threes",
    "free_throw": "free throws",
    "two": "twos",
    "rebound": "rebounds in attack",
    "turnover": "turnovers",
}
CHANCES = {
    "guarding": "Guarding matters by",
    "guards_two": "Real defences guarded the two",
    "late": "A buzzer shot keeps",
    "steal": "Going for a foul wins a steal",
}
TIMES = {"set_up": "Time to set up a shot", "bring_up": "Time to cross the court"}


@lru_cache(maxsize=2)
def solved(ours: Rates, theirs: Rates, overtime: float, timeouts: int) -> LastMinute:
    return LastMinute(ours, theirs, overtime=overtime, timeouts=timeouts)


class CoachsChart(Experiment):
    """What to call at each margin and time, with the ball and without it."""

    def __init__(self) -> None:
        super().__init__("Your team’s chart")
        usual = vars(nba_rates())
        self.ours, self.theirs = (
            {name: self.rate(f"{whose} {words}", usual[name]) for name, words in TEAM.items()}
            for whose in ("Our", "Their")
        )
        self.overtime = self.rate("We win overtime", 0.5)
        self.timeouts = [self.slider(f"{who} timeouts", 1, range(3)) for who in ("Our", "Their")]
        self.shared = {name: self.rate(label, usual[name]) for name, label in CHANCES.items()}
        for name, label in TIMES.items():
            self.shared[name] = self.slider(label, usual[name], range(LONGEST + 1), "{} s".format)
        self.ball = self.choice(BALL, {"We do": True, "They do": False}, True)
        self.sheet, self.page = Panel(), Download()
        self.printed: list[str] = []  # The settings of the page on offer.
        ours, theirs = list(self.ours.values()), list(self.theirs.values())
        self.arrange(
            fold("The rest of our team", *_in_pairs([*ours[2:], self.overtime])),
            fold("Their team", *_in_pairs(theirs)),
            fold(
                "Timeouts, and assumptions",
                *_in_pairs([*self.timeouts, *self.shared.values()]),
            ),
            *_in_pairs(ours[:2]),
            self.ball,
            self.sheet,
            below=[row(self.button("Make a page to print", self.make_page), self.page)],
        )

    def rate(self, label: str, usual: float) -> Widget:
        """Whole percentages, with the counted rate in place of the one nearest to it."""
        shares = [usual if percent(k / 100) == percent(usual) else k / 100 for k in range(101)]
        return self.slider(label, usual, shares, percent)

    def solution(self) -> tuple[LastMinute, tuple[int, int]]:
        """The solved minute, and each team's timeouts."""
        ours, theirs = (
            nba_rates(**{name: slider.value for name, slider in (team | self.shared).items()})
            for team in (self.ours, self.theirs)
        )
        timeouts = self.timeouts[0].value, self.timeouts[1].value
        return solved(ours, theirs, self.overtime.value, max(timeouts)), timeouts

    def settings(self) -> list[str]:
        controls = self.state()["controls"]
        return [f"{label}: {value}" for label, value in controls.items() if label != BALL]

    def make_page(self) -> None:
        """On request, since drawing both tables at each move of a slider would slow it."""
        sheets = {ball: call_sheet(*self.solution(), ours=ball) for ball in (True, False)}
        self.printed = self.settings()
        page = printable(sheets, self.printed)
        self.page.offer("Save the page, then open and print it", "last-minute.html", page)

    def refresh(self) -> None:
        (solution, timeouts), ball = self.solution(), self.ball.value
        key = f'<p class="gl-muted">{KEYS[ball]}</p>'
        self.sheet.show(call_sheet(solution, timeouts, ours=ball), key)
        if self.printed != self.settings():
            self.page.show()
        chance = solution.win_chance(State(-2, 20, *timeouts))
        self.say(f"Down by two with the ball and 20 seconds left, you win {percent(chance, 1)}.")


def _in_pairs(sliders: list[Widget]) -> list[Widget]:
    return [row(*sliders[k : k + 2], classes="slider-pair") for k in range(0, len(sliders), 2)]
