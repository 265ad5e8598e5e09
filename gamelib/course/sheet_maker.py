"""`gamelib problems` on a page, for a teacher who has no Python."""

from collections.abc import Iterator
from random import randrange
from typing import Any

from gamelib.course.problems import ProblemSet, named, printing, syllabus
from gamelib.course.problems.sheets import deal
from gamelib.prose import listed, plural
from gamelib.widgets.kit import Download, Experiment, checked, fold, row, set_visible, side_by_side

HOMEWORK = {
    **{f"Three lessons: lesson {n}": names for n, names in syllabus.LESSONS.items()},
    **{f"Six weeks: week {n}": names for n, names in syllabus.WEEKS.items()},
    "The whole book": syllabus.WHOLE_BOOK,
}
LABELS = ("Save the sheets", "Save the worked key", "Save the answers", "Save them as CSV")


class SheetMaker(Experiment):
    def __init__(self) -> None:
        super().__init__("Make a problem set")
        self.homework = self.menu("Homework", HOMEWORK, syllabus.LESSONS[1], self.withdraw)
        self.students = self.slider("Students", 30, range(1, 121), action=self.withdraw)
        self.heading = self.text("Title", printing.TITLE, self.withdraw)
        self.seed = self.text("Seed, to make an earlier set again", action=self.withdraw)
        self.double_sided = self.switch("I print on both sides", action=self.withdraw)
        self.make = self.button("Make the sheets", self.start, classes="gl-primary")
        self.links = [Download() for _ in printing.FILES]
        self.offers = row(*self.links)
        self.recall(None)
        self.keep("seed", lambda: self.dealt_from, self.recall)
        self.arrange(
            side_by_side(self.homework, self.students),
            fold("Title, seed and printing", self.heading, self.seed, self.double_sided),
            row(self.make),
            below=[self.offers],
        )

    def withdraw(self) -> None:
        """The files on offer must always be the ones that the controls describe."""
        if self.made:
            self.undoable(f"The sheets from seed {self.made.seed} are no longer on offer.")
        self.stop()
        self.recall(None)

    def recall(self, seed: Any) -> None:
        self.dealt_from: int | None = None if seed is None else checked(seed, int)
        self.made: ProblemSet | None = None
        set_visible(self.offers, False)

    def resume(self) -> None:
        if self.dealt_from is not None:
            printing.check_title(self.heading.value)
            self.run(self.steps(self.dealt_from))

    def start(self) -> None:
        self.withdraw()
        printing.check_title(self.heading.value)
        try:
            seed = int(self.seed.value.strip() or randrange(10**6))
        except ValueError:
            raise ValueError("A seed is a whole number. Leave it empty for a new set.") from None
        self.dealt_from = seed
        self.run(self.steps(seed))

    def steps(self, seed: int) -> Iterator[float]:
        kinds, sheets = named(self.homework.value), []
        for sheet in deal(kinds, self.students.value, seed):
            sheets.append(sheet)
            yield len(sheets) / self.students.value
        self.made = ProblemSet(kinds, seed, sheets)
        files = printing.files(self.made, self.heading.value, double_sided=self.double_sided.value)
        for link, label, (name, content) in zip(self.links, LABELS, files.items(), strict=True):
            link.offer(label, name, content)
        set_visible(self.offers, True)
        self.refresh()

    def refresh(self) -> None:
        if self.made:
            self.say(
                f"Ready, from seed {self.made.seed}. Save the sheets and the key. Then open each "
                "file, and print it."
            )
            return
        kinds = named(self.homework.value)
        chapters = sorted({kind.chapter for kind in kinds})
        self.say(
            f"{len(kinds)} problems each for a class of {self.students.value}, on "
            f"{plural('chapter', len(chapters))} {listed(chapters)}."
        )
