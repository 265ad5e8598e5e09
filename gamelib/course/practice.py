"""Endless practice, on the problems that the printed sheets set."""

from collections.abc import Iterator
from random import Random

from gamelib.course.answers import ONE_NUMBER
from gamelib.course.problems import KINDS, Kind, Problem, of_chapters
from gamelib.course.problems.printing import prompt_html, solution_html
from gamelib.course.problems.syllabus import PARTS
from gamelib.widgets.kit import Experiment, Panel, row

TOPICS = {
    **{f"All of {part}": of_chapters(chapters) for part, chapters in PARTS.items()},
    "The whole book": list(KINDS.values()),
    **{f"Chapter {kind.chapter}: {kind.title}": [kind] for kind in KINDS.values()},
}


class Practice(Experiment):
    """Only the first problem is the same on every visit, unless a `seed` fixes the rest."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("Practice")
        self.rng = Random(seed)
        self.supply: dict[Kind, Iterator[Problem]] = {}
        self.to_come: list[Kind] = []
        self.solved = self.first_time = 0
        self.topic = self.menu("Topic", TOPICS, next(iter(TOPICS.values())), self.change_topic)
        self.question, self.solution = Panel(), Panel(classes="gl-solution")
        self.score = Panel(classes="gl-muted")
        self.entry = self.text(f"Your answer ({ONE_NUMBER})", as_typed=False)
        self.check = self.button("Check", classes="gl-primary")
        self.reveal = self.button("Show the solution", self.give_up)
        self.another = self.button("Next problem", self.advance)
        first = self.topic.value[0]
        self.pose(first, next(first.problems("practice")))
        answering = row(self.entry, self.check, classes="gl-answering")
        below = (self.solution, row(self.reveal, self.another, self.score))
        self.arrange(self.topic, self.question, answering, below=below)

    def pose(self, kind: Kind, problem: Problem) -> None:
        self.kind, self.problem = kind, problem
        self.missed = self.finished = False
        self.entry.value = ""
        heading = f'<p><b>{kind.title}</b> <span class="gl-muted">chapter {kind.chapter}</span></p>'
        self.question.show(heading, prompt_html(problem))
        self.solution.show()

    def change_topic(self) -> None:
        self.to_come = []
        self.advance()

    def advance(self) -> None:
        """Go through the topic's kinds in a random order, and then again."""
        if not self.to_come:
            self.to_come = self.rng.sample(self.topic.value, len(self.topic.value))
        kind = self.to_come.pop()
        problems = self.supply.setdefault(kind, kind.problems(self.rng.random()))
        self.pose(
            kind, next(problem for problem in problems if problem.value != self.problem.value)
        )

    def give_up(self) -> None:
        self.finished = True
        self.solution.show(solution_html(self.problem))

    def refresh(self) -> None:
        if not self.entry.value.strip():
            precision = self.problem.expected.precision
            self.say(
                f"The answer is {self.problem.answer}. Now try another."
                if self.finished
                else f"Work it out on paper, and type your answer {precision}."
            )
            return
        verdict = self.problem.check(self.entry.value)
        self.say(str(verdict), problem=not verdict.right)
        if not verdict.right:
            self.missed = True
        elif not self.finished:
            self.finished = True
            self.solved += 1
            self.first_time += 0 if self.missed else 1
            self.score.show(f"{self.solved} solved, {self.first_time} at the first try")
