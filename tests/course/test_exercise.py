from gamelib.course import Exercise


def test_the_solution_is_folded_and_the_prompt_is_not():
    exercise = Exercise(title="<One>", prompt="What\n    is it?", solution="It is $1$.", answer=1)
    shown, folded = exercise._repr_markdown_().split("<details>")
    assert "&lt;One&gt;" in shown and "\n\nWhat\nis it?\n\n" in shown
    assert "\n\nIt is $1$.\n\n" in folded
