"""The README repeats the book's headline figures, and its links must lead somewhere."""

import re

import nbformat

from book._tools.site import ROOT

README = (ROOT / "README.md").read_text("utf-8")


def test_links_lead_to_files():
    assert [
        link for link in re.findall(r"\]\(([^)#]+)", README) if not (ROOT / link).is_file()
    ] == []


def test_each_finding_is_a_value_that_the_book_computes():
    findings = re.findall(r"\| ([^|]+) \| \[\d+\]\((.+?)\) \|", README)
    assert findings
    for answer, chapter in findings:
        computed = {
            value.result.data["text/plain"].strip("'")
            for page in (chapter, "book/index.ipynb")
            for cell in nbformat.read(ROOT / page, 4).cells
            for value in cell.metadata.get("user_expressions", ())
        }
        figures = re.findall(r"\d[\d./]*%?(?: ± [\d.]+%)?", answer)
        assert figures and set(figures) <= computed, answer
