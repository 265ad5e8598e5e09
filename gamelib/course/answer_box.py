"""The box in which a reader answers an exercise."""

from gamelib.course.answers import Answer
from gamelib.widgets.kit import Experiment, row, set_visible


class AnswerBox(Experiment):
    """Marks what is typed against a sealed answer."""

    def __init__(self, sealed: str) -> None:
        super().__init__("Your answer")
        self.expected = Answer.unseal(sealed)
        # The exercise's cell needs its whole chapter, so the page runs this in its place.
        self.source = f"from gamelib.course.answer_box import AnswerBox\n\nAnswerBox({sealed!r})"
        self.entry = self.text("Your answer", as_typed=False)
        self.entry.description = f"Your answer ({self.expected.hint})"
        self.widget.add_class("gl-answer")
        set_visible(self.footer, False)  # To start again is to empty the box.
        self.arrange(row(self.entry, self.button("Check")))

    def refresh(self) -> None:
        if self.entry.value.strip():
            verdict = self.expected.check(self.entry.value)
            self.say(str(verdict), problem=not verdict.right)
        else:
            self.say("")
