"""The book on paper."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from book._tools.pdf import bind, contents, first_pages

SAMPLE = ("index", "01-why-randomise", "09-counting-cards", "cambio-guide")


def test_pdf_has_contents_bookmarks_formulas_and_experiments(browser, site):
    entries = [entry for entry in contents() if entry["file"].endswith(SAMPLE)]
    page = browser.new_page()
    pdf = bind(page, site.url, entries)
    assert page.locator("mjx-container").count() > 10 and not page.locator("mjx-merror").count()

    reader = PdfReader(BytesIO(pdf))
    titles = [bookmark.title for bookmark in reader.outline if not isinstance(bookmark, list)]
    assert titles[0] == "Contents" and titles[-1] == "Solutions" and "1. Why randomise" in titles
    texts = [" ".join(sheet.extract_text().split()) for sheet in reader.pages]
    for title, number in list(zip(titles, first_pages(pdf), strict=True))[1:]:
        assert f"{title} {number}" in texts[1]
        assert title in texts[number - 1] and str(number) in texts[number - 1]
    assert any("Beat the pattern-spotter" in text for text in texts)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("game", ["cambio", "fish"])
def test_guide_prints_on_one_sheet(game, paper, visit):
    page = visit(f"book/appendix/{game}-guide")
    page.evaluate("MathJax.startup.promise")
    assert len(PdfReader(BytesIO(page.pdf(format=paper))).pages) == 1
