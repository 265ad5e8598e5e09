"""What every chapter has."""

import re
from fractions import Fraction
from html import unescape

import nbformat
import pytest

from book._tools.site import ROOT, pages
from gamelib.course import Answer
from tests.course.rounding import written

CHAPTERS = sorted(ROOT.glob("book/*/[0-9][0-9]-*.ipynb"))


def tagged(chapter, tag):
    return [
        cell for cell in nbformat.read(chapter, 4).cells if tag in cell.metadata.get("tags", ())
    ]


def test_every_page_is_in_the_contents():
    files = [file for ending in ("ipynb", "md") for file in ROOT.glob(f"book/[a-z]*/*.{ending}")]
    assert {file.relative_to(ROOT).with_suffix("").as_posix() for file in files} <= set(pages())


def test_the_book_has_ninety_exercises():
    assert sum(len(tagged(chapter, "exercise")) for chapter in CHAPTERS) >= 90


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.stem)
def test_chapter_has_an_experiment_and_exercises_that_accept_their_own_answers(chapter):
    assert tagged(chapter, "live")
    outputs = [out.data for cell in tagged(chapter, "exercise") for out in cell.outputs]
    boxes = "".join(unescape(data.get("text/html", "")) for data in outputs)
    answers = [Answer.unseal(sealed) for sealed in re.findall(r"AnswerBox\('(.*?)'\)", boxes)]
    assert len(answers) >= 4
    for answer in answers:
        assert answer.check(answer.model).right
        for mistake in getattr(answer, "mistakes", ()):
            for figures in range(answer.figures, 8):
                for text in [mistake, *written(Fraction(mistake), figures)]:
                    assert not answer.check(text).right, text


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.stem)
def test_a_box_states_its_precision_and_agrees_with_the_prompt(chapter):
    for cell in tagged(chapter, "exercise"):
        shown = unescape("".join(out.data.get("text/html", "") for out in cell.outputs))
        prompt = cell.outputs[0].data.get("text/markdown", "")
        for sealed in re.findall(r"AnswerBox\('(.*?)'\)", shown):
            answer = Answer.unseal(sealed)
            assert answer.hint in shown
            assert re.search("significant figures|to within|a formula", answer.hint)
            if asked := re.search(r"(one|two|three)\s+decimal\s+place", prompt):
                places = ["one", "two", "three"].index(asked[1]) + 1
                value = Fraction(answer.model) * (100 if "percentage" in prompt else 1)
                assert answer.figures == len(
                    f"{float(value):.{places}f}".replace(".", "").lstrip("0")
                )
