from gamelib.cards.review import Review, Verdict
from gamelib.widgets.cards.review import judgement, summary, verdicts_html

SOUND = Verdict(1, "Move 1", "Draw")
DOUBT = Verdict(2, "Move 2", "Discard it", "Replace your 9♣")
SMALL = Verdict(3, "Move 3", "Ask <b>", "Ask Cod", 0.1, "10 points")
LARGE = Verdict(4, "Move 4", "Call Cambio", "Draw", 0.4, "40 points")
REVIEW = Review([SOUND, DOUBT, SMALL, LARGE], "A cost is exact.")


def test_only_a_clear_loss_is_a_slip_and_the_costliest_comes_first():
    assert "reviewed: 4. The coach faults 2. The costliest was “Call Cambio”." in summary(REVIEW)
    page = verdicts_html(REVIEW)
    assert page.index("Move 4") < page.index("Move 3")
    assert "Move 2" not in page and "<b>" not in page
    assert "Move 2" in verdicts_html(REVIEW, in_full=True)
    assert list(map(judgement, (SOUND, DOUBT, LARGE))) == [
        "The coach agrees.",
        "Perhaps better: Replace your 9♣.",
        "Better: Draw. Cost: 40 points.",
    ]


def test_an_unfinished_review_gives_no_count_of_mistakes():
    assert summary(Review([SOUND], "", 0.1)).startswith("The coach has not finished")
