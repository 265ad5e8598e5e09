"""An exercise: its prompt, its computed answer and its worked solution."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from inspect import cleandoc
from typing import Any

from gamelib.course.answers import Answer, Verdict, expect
from gamelib.course.typed import FIGURES


@dataclass(frozen=True, kw_only=True, repr=False)
class Exercise:
    """The prompt and the solution are Markdown. An open question has no `answer`.

    The answer is a number, an `Estimate`, a list of numbers, a sympy formula or a `Strategy`.
    `mistakes` maps wrong numbers to what a reader who types one should be told. A rounded
    answer needs `figures` significant figures, or more if a mistake could otherwise pass.
    """

    title: str
    prompt: str
    solution: str
    answer: object = None
    mistakes: Mapping[Any, str] | None = None
    figures: int = FIGURES

    @property
    def expected(self) -> Answer:
        if self.answer is None:
            raise ValueError("This is an open question: compare yours with the solution.")
        return expect(self.answer, self.mistakes, self.figures)

    def check(self, text: object) -> Verdict:
        """Mark an answer, given as one would type it."""
        return self.expected.check(str(text))

    def __repr__(self) -> str:
        return f"Exercise({self.title!r})"

    def _ipython_display_(self) -> None:
        from IPython.display import Markdown, display

        from gamelib.course.answer_box import AnswerBox

        title = f'<p class="exercise-title"><b>{escape(self.title)}</b></p>'
        # The blank lines make Markdown, and so maths, work beside and inside HTML.
        prompt = f"{title}\n\n{cleandoc(self.prompt)}"
        folded = f"<details><summary>Solution</summary>\n\n{cleandoc(self.solution)}\n\n</details>"
        box = [] if self.answer is None else [AnswerBox(self.expected.seal())]
        display(Markdown(prompt), *box, Markdown(folded))
