"""The reader's saved games, or a class's sheet, against the theory."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from gamelib.logs.files import Loaded, SavedCards, SavedRounds, gather, load
from gamelib.logs.play import Play
from gamelib.logs.rounds import ACCURACY
from gamelib.logs.sheet import Sheet
from gamelib.logs.simulated import class_sheet
from gamelib.matrix.typeset import as_text
from gamelib.plots.logs import cost_of_habits
from gamelib.prose import percent, several
from gamelib.widgets.kit import Download, Experiment, Panel, fold, row
from gamelib.widgets.log_review import words
from gamelib.widgets.log_review.decisions import CardReview

EXAMPLE, PASTED = "Simulated class", "Pasted sheet"
HINT = (
    "<p>Copy cells from a spreadsheet, or type a line for each round, such as <code>H T</code>. "
    "Then leave the box.</p>"
)


@dataclass(eq=False)
class Class:
    name: str
    sheet: Sheet


Report = Play | Class | CardReview


class ReviewMyPlay(Experiment):
    """It opens on a simulated class, which makes way for the first of the reader's files."""

    def __init__(self) -> None:
        super().__init__("Review real play")
        self.files: dict[str, tuple[bytes | str, Loaded]] = {}
        self.reviews: dict[str, CardReview] = {}
        self.reports: dict[str, Report] = {}
        self.problems: list[str] = []
        self.picker = self.upload("Load logs or a sheet", self.add, multiple=True)
        self.clear = self.button("Back to the example", self.restart)
        self.pasted = self.text("Rounds", action=self.paste, lines=6, as_typed=False)
        shares = [Fraction(k, 20) for k in range(1, 21)]
        label = "In a sheet of penalties, kicks to the right that are on target"
        self.accuracy = self.slider(label, ACCURACY, shares, percent, self.reread)
        self.which = self.menu("Show", {EXAMPLE: EXAMPLE}, EXAMPLE, self.begin)
        self.report, example = Panel(), Download()
        example.offer("Get the simulated sheet", "simulated-class.csv", class_sheet())
        self.restart()
        sheets = fold("Paste a sheet", Panel(HINT), self.pasted, self.accuracy, example)
        self.arrange(row(self.picker, self.clear), sheets, self.which, below=[self.report])

    def restart(self) -> None:
        self.files, self.reviews, self.pasted.value = {}, {}, ""
        self.keep(EXAMPLE, class_sheet())

    def add(self, name: str, content: bytes) -> None:
        """A file that is given twice counts once, and two of one name are both kept."""
        twins = (known for known, (held, _) in self.files.items() if held == content)
        self.keep(next(twins, _unused(name, self.files)), content)

    def paste(self) -> None:
        if self.pasted.value.strip():
            self.keep(PASTED, self.pasted.value)

    def reread(self) -> None:
        for name, (content, loaded) in list(self.files.items()):
            if isinstance(loaded, Sheet) and name != PASTED:
                self.keep(name, content)
        self.paste()

    def keep(self, name: str, content: bytes | str) -> None:
        try:
            loaded = load(name, content, self.accuracy.value)
        except ValueError as problem:  # The other files that came with it are still read.
            self.problems.append(str(problem))
            return
        self.files.pop(EXAMPLE, None)
        self.files[name] = content, loaded
        if isinstance(loaded, SavedCards):
            review = self.reviews.setdefault(loaded.kind, CardReview(loaded.kind))
            review.add(name, loaded)
        self.reports = {}
        for label, report in self.all_reports():
            self.reports[_unused(label, self.reports)] = report
        self.which.options = [(label, label) for label in self.reports]
        about = (label for label, report in self.reports.items() if _is_about(report, loaded))
        self.which.value = next(about)
        self.begin()

    def all_reports(self) -> Iterator[tuple[str, Report]]:
        loaded = {name: each for name, (_, each) in self.files.items()}
        logs = [each for each in loaded.values() if isinstance(each, SavedRounds)]
        for play in gather(play for log in logs for play in log.plays):
            yield play.name, play
        for kind, review in self.reviews.items():
            yield f"{kind.title()}: {several(len(review.games), 'game')}", review
        for name, sheet in loaded.items():
            if isinstance(sheet, Sheet):
                yield f"{name}: everyone", Class(name, sheet)
                for play in [*sheet.plays, *words.sides(sheet.plays)]:
                    yield f"{name}: {play.name}", play

    def begin(self) -> None:
        self.stop()
        report = self.reports[self.which.value]
        if isinstance(report, CardReview) and report.waiting:
            self.run(self.coach(report))

    def coach(self, review: CardReview) -> Iterator[float]:
        for done in review.work():
            self.refresh()
            yield done

    def refresh(self) -> None:
        report, simulated = self.reports[self.which.value], EXAMPLE in self.files
        self.clear.disabled = simulated
        match report:
            case Play():
                self.report.show(words.findings(report), cost_of_habits(report))
                verdict = ("Simulated: " if simulated else "") + words.verdict(report)
            case Class(name, Sheet(plays, notes)):
                self.report.show(words.class_table([*plays, *words.sides(plays)]), _small(notes))
                verdict = f"{name}: {words.class_verdict(plays)}"
            case CardReview():
                self.report.show(report)
                verdict = report.verdict
        self.say(" ".join(self.problems) or verdict, problem=bool(self.problems))
        if not self.working:  # Or the coach's next step would wipe them out unread.
            self.problems = []


def _is_about(report: Report, loaded: Loaded) -> bool:
    if isinstance(report, Play):
        return isinstance(loaded, SavedRounds) and report.game == loaded.plays[0].game
    if isinstance(report, Class):
        return report.sheet is loaded
    return isinstance(loaded, SavedCards) and report.kind == loaded.kind


def _unused(name: str, taken: Container[str]) -> str:
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if each not in taken)


def _small(notes: Sequence[str]) -> str:
    return f'<p class="gl-muted">{as_text(" ".join(notes))}</p>' if notes else ""
