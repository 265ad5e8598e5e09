"""The search: what it ranks first, what it shows, and where a result opens."""

import re

import pytest
from playwright.sync_api import expect

from book._tools.search import in_words
from book._tools.site import served

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}


def search(page, query):
    page.locator(".bd-search-container input").fill(query)
    expect(page.locator("#search-status")).to_contain_text(f"“{query}”")
    return page.locator("#search-results li")


def test_search_starts_from_any_page(visit):
    page = visit("book/appendix/glossary")
    page.get_by_role("button", name="Search").first.click()
    page.keyboard.type("spotter\n")
    expect(page.locator("#search-results").get_by_text("Why randomise").first).to_be_visible()
    assert page.problems == []


@pytest.mark.parametrize(
    ("query", "teachers"),
    [
        ("indifference", ("02-best-responses", "03-nash-equilibrium", "04-predator-and-prey")),
        ("Nash equilibrium", ("03-nash-equilibrium",)),
        ("best response", ("02-best-responses",)),
        ("sticking", ("cambio-rules", "09-counting-cards")),
        ("Bayes", ("15-when-to-troll",)),
        ("fish adviser", ("fish-adviser",)),
    ],
)
def test_the_page_that_teaches_it_comes_first(query, teachers, visit):
    first = search(visit("search"), query).first.get_by_role("link").get_attribute("href")
    assert re.search(r"([\w-]+)\.html", first)[1] in teachers


def test_each_result_opens_at_its_passage_with_the_word_marked(visit):
    page = visit("search", **PHONE)
    links = search(page, "indifference").get_by_role("link")
    addresses = links.evaluate_all("all => all.map(link => link.href)")
    assert len(addresses) == 10
    page.context.route("**/live/**", lambda route: route.abort())  # Python is not needed.
    for address in addresses:
        page.goto(address)
        mark = page.locator(".found mark").first
        expect(mark).to_contain_text("indifferen", ignore_case=True)
        expect(mark).to_be_in_viewport()


def test_a_result_in_a_solution_unfolds_it_and_back_returns_to_the_results(visit):
    page = visit("search")
    search(page, '"trust it takes to tip"').first.get_by_role("link").click()
    expect(page.locator("details[open] .found")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#search-results li")).to_have_count(1)


def test_snippets_hold_only_prose(visit):
    page = visit("search")
    for query in ("indifference", "probability", "slider"):
        results = search(page, query)
        while page.locator("#search-more").is_visible():
            count = results.count()
            page.locator("#search-more").click()
            expect(results).not_to_have_count(count)
        shown = "\n".join(results.all_inner_texts())
        assert shown and not re.findall(r"\\[a-z(\[]|import |Show the code|Your answer \(", shown)


@pytest.mark.parametrize("query", ["zzqqxx", "<img src=x onerror=zzqq()>", "(((", '"'])
def test_an_odd_query_stays_text(query, visit):
    page = visit("search")
    search(page, query)
    assert not page.locator(".bd-search-container img").count() and page.problems == []


def test_search_works_on_a_server_that_knows_few_types(visit):
    with served(types={".json": "text/plain", ".pagefind": "text/plain"}) as plain:
        expect(search(visit(f"{plain.url}search.html"), "penalty")).to_have_count(10)


def test_a_formula_becomes_plain_text_or_nothing():
    formulas = [r"\(4q\)", r"\(\displaystyle \frac{3}{7}\)", r"\(2\times2\)", r"\(\sqrt{p_1}\)"]
    assert [in_words(formula).strip() for formula in formulas] == ["4q", "3/7", "2×2", "…"]
