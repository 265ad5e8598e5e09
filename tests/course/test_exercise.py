from fractions import Fraction

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from gamelib.course import Exercise
from gamelib.course.answer_box import AnswerBox

EXERCISE = Exercise(title="<1>", prompt="What\n    is it?", solution="$3/7$", answer=Fraction(3, 7))


def test_a_notebook_shows_the_prompt_a_box_and_a_folded_solution():
    InteractiveShell.instance()
    with capture_output() as shown:
        EXERCISE._ipython_display_()
    InteractiveShell.clear_instance()
    prompt, box, solution = (output.data for output in shown.outputs)
    assert prompt["text/markdown"].endswith("&lt;1&gt;</b></p>\n\nWhat\nis it?")
    assert "<input" in box["text/html"] and "3/7" not in box["text/html"]
    assert (
        solution["text/markdown"].startswith("<details>") and "$3/7$" in solution["text/markdown"]
    )


def test_the_box_marks_what_is_typed():
    box = AnswerBox(EXERCISE.expected.seal())
    for text, message in [("42.9%", "Right."), ("4/7", "Not yet."), ("3/", "cannot read")]:
        box.entry.value = text
        assert box.message.startswith(message)
