"""The reader's saved games, or a class's sheet, against the theory."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import Any, NamedTuple

from gamelib.logs.files import Loaded, SavedCards, SavedRounds, gather, load
from gamelib.logs.play import Play
from gamelib.logs.rounds import ACCURACY
from gamelib.logs.sheet import Sheet
from gamelib.logs.simulated import class_sheet
from gamelib.matrix.typeset import as_text
from gamelib.plots.logs import cost_of_habits
from gamelib.prose import percent, several
from gamelib.sheets import Ambiguous
from gamelib.widgets.kit import Download, Experiment, Panel, checked, fold, row, set_visible
from gamelib.widgets.kit.packing import pack_file, unpack_file
from gamelib.widgets.kit.question import Question
from gamelib.widgets.log_review import words
from gamelib.widgets.log_review.decisions import CardReview

EXAMPLE, PASTED = "Simulated class", "Pasted sheet"
NO_REPORT = "Choose a report"
HINT = (
    "<p>Copy cells from a spreadsheet, or type a line for each round, such as <code>H T</code>. "
    "Then leave the box.</p>"
)


@dataclass(eq=False)
class Class:
    name: str
    sheet: Sheet


class File(NamedTuple):
    """What the reader handed in, with their answers to any questions about it."""

    name: str
    content: bytes
    answers: dict[str, str]


Report = Play | Class | CardReview


class ReviewMyPlay(Experiment):
    """It opens on a simulated class, which makes way for the first of the reader's files."""

    def __init__(self) -> None:
        super().__init__("Review real play")
        self.files: dict[str, tuple[File, Loaded]] = {}
        self.reviews: dict[str, CardReview] = {}
        self.reports: dict[str, Report] = {}
        self.problems: list[str] = []
        self.doubts: list[tuple[File, Ambiguous]] = []
        self.question = Question(self, self.answer)
        self.picker = self.upload("Load logs or a sheet", self.add, multiple=True)
        self.carry_on = self.button("Carry on reviewing", self.begin)
        self.pasted = self.text("Rounds", action=self.paste, lines=6, as_typed=False)
        shares = [Fraction(k, 20) for k in range(1, 21)]
        label = "In a sheet of penalties, kicks to the right that are on target"
        self.accuracy = self.slider(label, ACCURACY, shares, percent, self.reread)
        self.which = self.menu("Show", {EXAMPLE: EXAMPLE}, EXAMPLE, self.begin)
        # A sheet names students, and so does the menu of its reports.
        self.private(self.pasted)
        self.unkept(self.which)
        self.keeping = self.ask_to_keep("Keep class sheets in this browser")
        self.keep("logs", lambda: self.packed(sheets=False), self.recall_logs)
        self.keep("sheets", lambda: self.packed(sheets=True), self.recall_sheets, private=True)
        self.report, example = Panel(), Download()
        example.offer("Get the simulated sheet", "simulated-class.csv", class_sheet())
        self.recall_logs({"files": [], "shown": None})
        sheets = fold("Paste a sheet", Panel(HINT), self.pasted, self.accuracy, example)
        below = [self.report, self.keeping]
        self.arrange(row(self.picker, self.carry_on), sheets, self.which, below=below)

    def packed(self, *, sheets: bool) -> object:
        """The sheets or the logs, and the report on show if it is about one of them."""
        files = [
            pack_file(*file)
            for name, (file, loaded) in self.files.items()
            if name != EXAMPLE and isinstance(loaded, Sheet) == sheets
        ]
        label = self.which.value
        names = (name for name, (_, each) in self.files.items() if isinstance(each, Sheet))
        private = any(label.startswith(f"{name}: ") for name in names if name != EXAMPLE)
        return {"files": files, "shown": label if private == sheets else None}

    def recall_logs(self, data: Any) -> None:
        self.files, self.reviews, self.doubts, self.shown = {}, {}, [], ""
        self.take(File(EXAMPLE, class_sheet().encode(), {}))
        self.recall_sheets(data)

    def recall_sheets(self, data: Any) -> None:
        for file in checked(data, {"files": list})["files"]:
            self.take(File(*unpack_file(file)))
        if data.get("shown"):
            self.shown = data["shown"]

    def resume(self) -> None:
        if self.shown in (*self.reports, NO_REPORT):
            self.which.value = self.shown
        self.begin()

    def add(self, name: str, content: bytes) -> None:
        """A file that is given twice counts once, and two of one name are both kept."""
        twins = (known for known, (held, _) in self.files.items() if held.content == content)
        self.take(File(next(twins, _unused(name, self.files)), content, {}))

    def paste(self) -> None:
        if self.pasted.value.strip():
            self.take(File(PASTED, self.pasted.value.encode(), {}))

    def reread(self) -> None:
        for file, loaded in list(self.files.values()):
            if isinstance(loaded, Sheet):
                self.take(file)
        if PASTED not in self.files:
            self.paste()

    def answer(self) -> None:
        file, _ = self.doubts[-1]
        self.take(file._replace(answers=file.answers | self.question.answers))

    def take(self, file: File) -> None:
        name = file.name
        self.question.forget()
        self.doubts = [doubt for doubt in self.doubts if doubt[0].name != name]
        try:
            loaded = load(name, file.content, self.accuracy.value, **file.answers)
        except ValueError as problem:  # The other files that came with it are still read.
            if isinstance(problem, Ambiguous):
                self.doubts.append((file, problem))
            else:
                self.problems.append(f"{str(problem).rstrip('.')}.")
            if self.files.pop(name, None) or not self.working:
                self.list_reports()
            return
        self.files.pop(EXAMPLE, None)
        self.files[name] = file, loaded
        if isinstance(loaded, SavedCards):
            review = self.reviews.setdefault(loaded.kind, CardReview(loaded.kind))
            review.add(name, loaded)
        self.list_reports()
        about = (label for label, report in self.reports.items() if _is_about(report, loaded))
        self.which.value = next(about)
        self.begin()

    def list_reports(self) -> None:
        """None is chosen, so that an old report cannot pass for that of a file which failed."""
        self.stop()
        self.reports = {}
        for label, report in self.all_reports():
            self.reports[_unused(label, self.reports)] = report
        self.which.options = [(label, label) for label in [NO_REPORT, *self.reports]]
        self.which.value = NO_REPORT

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
        report = self.reports.get(self.which.value)
        if isinstance(report, CardReview) and report.waiting:
            self.run(self.coach(report))

    def coach(self, review: CardReview) -> Iterator[float]:
        for done in review.work():
            self.refresh()
            yield done

    def refresh(self) -> None:
        report, simulated = self.reports.get(self.which.value), EXAMPLE in self.files
        stopped = isinstance(report, CardReview) and report.waiting and not self.working
        set_visible(self.carry_on, bool(stopped))
        match report:
            case Play():
                self.report.show(words.findings(report), cost_of_habits(report))
                verdict = ("Simulated: " if simulated else "") + words.verdict(report)
            case Class(name, Sheet(plays, notes)):
                self.report.show(_small(notes), words.class_table([*plays, *words.sides(plays)]))
                verdict = f"{name}: {words.class_verdict(plays)}"
            case CardReview():
                self.report.show(report)
                verdict = report.verdict
            case None:
                self.report.show()
                verdict = "Choose a report, or load a file."
        unasked = [] if self.notice.words else self.doubts[-1:]
        asked = [self.question.show(doubt) for _, doubt in unasked]
        problems, self.problems = " ".join([*self.problems, *asked]), []
        self.say(verdict)
        if problems:
            super().warn(problems)

    def warn(self, words: str) -> None:
        """The kit reports here a file that it turned away, such as one that is too large."""
        if not self.working:
            self.which.value = NO_REPORT
            self.report.show()
        super().warn(words)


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
