"""Plan a classroom trial, and analyse its score sheet. No name or score leaves the page."""

from collections.abc import Iterator

from gamelib.matrix.typeset import as_text
from gamelib.plots.trial import against_luck
from gamelib.sheets import reading_from
from gamelib.trial.design import MOST_ROUNDS, TABLE_SIZES, Design, draw, fresh_seed
from gamelib.trial.papers import document, papers, seating, summary
from gamelib.trial.roster import Roster, read_class
from gamelib.widgets.kit import Download, Experiment, Panel, row, set_visible
from gamelib.widgets.kit.question import Question

SHEETS = ".csv,.tsv,.txt,.xlsx"
FILES = {
    "plan.html": "Teacher’s page",
    "handouts-taught.html": "Handouts: taught",
    "handouts-untaught.html": "Handouts: untaught",
    "score-sheet.xlsx": "Score sheet (xlsx)",
    "score-sheet.csv": "Score sheet (CSV)",
}


class PlanTheTrial(Experiment):
    def __init__(self) -> None:
        super().__init__("Plan a trial")
        self.seed = fresh_seed()  # One for the visit, so that pressing again does not draw again.
        self.planned: tuple[object, ...] = ()
        self.file: tuple[str, bytes] | None = None
        self.question = Question(self)
        self.students = self.text(
            "A head count, or one name a line", "28", self.unload, lines=3, as_typed=False
        )
        self.game = self.choice("Game", {"Cambio": "cambio", "Fish": "fish"}, "cambio")
        self.table = self.choice("Players a table", {str(n): n for n in TABLE_SIZES}, 4)
        self.rounds = self.slider("Rounds", 8, range(1, MOST_ROUNDS + 1))
        self.go = self.button("Draw the groups", self.start, classes="gl-primary")
        self.picker = self.upload("Load a class list", self.load, SHEETS)
        self.layout = Panel()
        self.links = {name: Download() for name in FILES}
        self.arrange(
            self.students,
            row(self.game, self.table),
            self.rounds,
            self.layout,
            row(self.go, self.picker),
            below=[self.question.widget, row(*self.links.values())],
        )

    @property
    def settings(self) -> tuple[object, ...]:
        return tuple(each.value for each in (self.students, self.game, self.table, self.rounds))

    def roster(self) -> Roster:
        with self.question.asking():
            if not self.file:
                return read_class(self.students.value, **self.question.answers)
            with reading_from(self.file[0]):
                names = read_class(self.file[1], **self.question.answers)
        # The box only shows them. Read again from there, a name with commas could split.
        self.students.value = "\n".join(names)
        return names

    def design(self) -> Design:
        return draw(self.roster(), self.game.value, self.rounds.value, self.seed, self.table.value)

    def load(self, name: str, content: bytes) -> None:
        self.unload()
        self.file, self.students.value = (name, content), ""

    def unload(self) -> None:
        self.withdraw()
        self.question.forget()
        self.file = None

    def say(self, message: str, *, problem: bool = False) -> None:
        if problem:
            self.withdraw()
        super().say(message, problem=problem)

    def withdraw(self) -> None:
        """Files made for other settings must not stay on offer."""
        self.stop()
        self.planned = ()
        for panel in (self.layout, *self.links.values()):
            panel.show()

    def refresh(self) -> None:
        set_visible(self.table, self.game.value == "cambio")
        if self.planned != self.settings:
            self.withdraw()
            self.layout.show(f"<p>{seating(self.design())}</p>", _listing(self.roster()))
            self.say("Draw the groups to see how large an effect this trial could detect.")

    def start(self) -> None:
        design = self.design()
        self.planned = self.settings
        self.say("Rehearsing the trial on imaginary classes…")
        self.run(self.prepare(design))

    def prepare(self, design: Design) -> Iterator[None]:
        yield None
        from gamelib.trial.power import power

        promise = power(design)
        self.layout.show(f"<p>{summary(design)}</p>", _listing(self.roster()))
        # A trial that is too small gets a warning, but keeps its papers.
        super().say(str(promise), problem=promise.detectable is None)
        yield None
        for name, content in papers(design, str(promise), self.seed).items():
            self.links[name].offer(FILES[name], name, content)


class AnalyseTheTrial(Experiment):
    def __init__(self) -> None:
        super().__init__("Analyse a trial")
        self.picker = self.upload("Load your score sheet", self.load, SHEETS)
        self.picker.add_class("gl-primary")
        self.demo = self.button("Try a simulated class", self.simulate)
        self.plot, self.words = Panel(), Panel()
        self.report, self.sample = Download(), Download()
        self.file = "", b""
        self.question = Question(self, self.read)
        self.arrange(
            row(self.picker, self.demo),
            below=[self.question.widget, self.plot, self.words, row(self.report, self.sample)],
        )
        self.say("Load the filled-in sheet, as xlsx or CSV.")

    def load(self, name: str, content: bytes) -> None:
        self.question.forget()
        self.file = name, content
        self.read()

    def say(self, message: str, *, problem: bool = False) -> None:
        for panel in (self.plot, self.words, self.report, self.sample) if problem else ():
            panel.show()
        super().say(message, problem=problem)

    def read(self) -> None:
        from gamelib.trial.analysis import analyse
        from gamelib.trial.scores import read_scores

        name, content = self.file
        with self.question.asking(), reading_from(name):
            analysis = analyse(read_scores(content, **self.question.answers))
        self.sample.show()
        conclusion, *details = (f"<p>{as_text(text)}</p>" for text in analysis.paragraphs())
        self.plot.show(against_luck(analysis))
        self.words.show(*details)
        self.say(analysis.conclusion)
        title = f"{analysis.design.game.name} trial: the result"
        page = f"<section><h1>{title}</h1>{conclusion}{self.plot.value}{self.words.value}</section>"
        self.report.offer("Save the report", "trial-result.html", document(title, [page]))

    def simulate(self) -> None:
        from gamelib.trial.studies import example

        name, content = "simulated-class.csv", example.load().encode()
        self.load(name, content)
        self.sample.offer("Save the simulated sheet", name, content)


def _listing(names: Roster) -> str:
    words = " ".join([f"The list runs from {names[0]} to {names[-1]}.", *names.notes])
    return f'<p class="gl-muted">{as_text(words)}</p>'
