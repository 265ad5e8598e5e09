"""The built book as one PDF: `python -m book._tools.pdf`.

Chromium prints all the pages as one document, so links and bookmarks come with it. It prints twice:
the first copy tells the contents their page numbers.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

import yaml
from playwright.sync_api import Page
from pypdf import PdfReader

from book._tools.offline import list_edition
from book._tools.site import HTML, PATIENCE, ROOT, chromium, served

HERE = Path(__file__).parent
PDF = ROOT / "_build" / "keep-them-guessing.pdf"
FOOTER = '<div style="width:100%;text-align:center;font:9px sans-serif" class="pageNumber"></div>'


def contents() -> list[dict[str, Any]]:
    """Each page in order, with the caption of the part that it opens and its depth.

    The pages that hold only something to play with are of no use on paper.
    """
    toc = yaml.safe_load((ROOT / "_toc.yml").read_bytes())
    entries = [{"file": toc["root"], "depth": 0}]
    for part in toc["parts"]:
        for index, chapter in enumerate(part["chapters"]):
            caption = part["caption"] if index == 0 else None
            entries.append({"file": chapter["file"], "depth": 0, "part": caption})
            entries += [section | {"depth": 1} for section in chapter.get("sections", ())]
    return [entry for entry in entries if not entry["file"].startswith("book/play/")]


def printed(page: Page) -> bytes:
    return page.pdf(
        prefer_css_page_size=True,
        print_background=True,
        outline=True,
        tagged=True,
        display_header_footer=True,
        header_template="<span></span>",
        footer_template=FOOTER,
    )


def first_pages(pdf: bytes) -> Iterator[int]:
    """The page of each top bookmark."""
    reader = PdfReader(BytesIO(pdf))
    for bookmark in reader.outline:
        if not isinstance(bookmark, list):
            yield (reader.get_destination_page_number(bookmark) or 0) + 1


def bind(page: Page, site: str, entries: list[dict[str, Any]]) -> bytes:
    page.set_default_timeout(PATIENCE)
    page.goto(f"{site}genindex.html")  # A page with the book's styles and no experiment.
    page.add_style_tag(path=HERE / "pdf.css")
    page.add_script_tag(path=HERE / "pdf.js")
    page.evaluate("entries => bindBook(entries)", entries)
    page.evaluate("numbers => numberContents(numbers)", list(first_pages(printed(page))))
    return printed(page)


def offer(pdf: bytes, site: Path) -> None:
    """Put the PDF in the site, and uncover the links to it, which the build leaves as comments."""
    (site / PDF.name).write_bytes(pdf)
    for page in site.rglob("*.html"):
        page.write_bytes(re.sub(rb"<!--pdf (.*?) pdf-->", rb"\1", page.read_bytes()))
    list_edition(site)


if __name__ == "__main__":
    with chromium() as browser, served() as site:
        PDF.write_bytes(bind(browser.new_page(color_scheme="light"), site.url, contents()))
    offer(PDF.read_bytes(), HTML)
    print(PDF.relative_to(ROOT))
