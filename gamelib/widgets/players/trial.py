"""Plan a classroom trial, and analyse its score sheet. No name or score leaves the page."""

from collections.abc import Iterator

from gamelib.matrix.typeset import as_text
from gamelib.plots.trial import against_luck
from gamelib.trial.design import MOST_ROUNDS, TABLE_SIZES, Design, draw, fresh_seed
from gamelib.trial.papers import document, papers, seating, summary
from gamelib.trial.roster import read_class
from gamelib.trial.scores import read_scores
from gamelib.widgets.kit import Download, Experiment, Panel, row, set_visible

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
        self.loaded: list[str] = []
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
            below=[row(*self.links.values())],
        )

    @property
    def settings(self) -> tuple[object, ...]:
        return tuple(each.value for each in (self.students, self.game, self.table, self.rounds))

    def design(self) -> Design:
        names = self.loaded or read_class(self.students.value)
        return draw(names, self.game.value, self.rounds.value, self.seed, self.table.value)

    def load(self, name: str, content: bytes) -> None:
        self.withdraw()
        try:
            names = read_class(content)
        except ValueError as error:
            raise ValueError(f"Cannot use {name}: {error}") from None
        self.students.value = "\n".join(names)
        self.loaded = names  # Read again from the box, a name with commas could split.

    def unload(self) -> None:
        self.loaded = []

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
            self.layout.show(f"<p>{seating(self.design())}</p>")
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
        self.layout.show(f"<p>{summary(design)}</p>")
        self.say(str(promise), problem=promise.detectable is None)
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
        self.arrange(
            row(self.picker, self.demo),
            below=[self.plot, self.words, row(self.report, self.sample)],
        )
        self.say("Load the filled-in sheet, as xlsx or CSV.")

    def load(self, name: str, content: bytes) -> None:
        from gamelib.trial.analysis import analyse

        for panel in (self.plot, self.words, self.report, self.sample):
            panel.show()
        try:
            analysis = analyse(read_scores(content))
        except ValueError as error:
            raise ValueError(f"Cannot use {name}: {error}") from None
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
