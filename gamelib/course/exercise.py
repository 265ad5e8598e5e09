"""An exercise: its prompt, its computed answer and its worked solution."""

from dataclasses import dataclass
from html import escape
from inspect import cleandoc


@dataclass(frozen=True, kw_only=True, repr=False)
class Exercise:
    """The prompt and the solution are Markdown. An open question has no `answer`."""

    title: str
    prompt: str
    solution: str
    answer: object = None

    def __repr__(self) -> str:
        return f"Exercise({self.title!r})"

    def _repr_markdown_(self) -> str:
        # The blank lines make Markdown, and so maths, work inside the HTML.
        return "\n\n".join(
            [
                f'<div class="exercise"><p class="exercise-title"><b>{escape(self.title)}</b></p>',
                cleandoc(self.prompt),
                "<details><summary>Solution</summary>",
                cleandoc(self.solution),
                "</details></div>",
            ]
        )
