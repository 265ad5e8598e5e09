"""The pages that hold one experiment each."""

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
DOORS = {
    "Play Cambio": "Play Cambio",
    "Play Fish": "Play Fish",
    "Play the duel": "Duel with the solver",
    "Cambio adviser": "Should I call?",
    "Fish adviser": "An adviser for a real game",
    "Solve a game": "Solve any game",
}


@pytest.mark.parametrize(("door", "experiment"), DOORS.items())
def test_one_tap_from_the_top_of_the_front_page_shows_the_experiment(door, experiment, visit):
    def without_python(profile):
        profile.route("**/live/**", lambda route: route.abort())

    page = visit("book/index", without_python, **PHONE)
    link = page.locator(".doors").get_by_role("link", name=door)
    expect(link).to_be_in_viewport(ratio=1)
    link.tap()
    expect(page.locator(".gl-title").first).to_have_text(experiment)
    expect(page.locator(".gl-frame")).to_be_in_viewport()
    expect(page.locator(".bd-article").get_by_role("link", name="the rules").last).to_be_visible()
    expect(page.locator(".bd-article").get_by_role("link", name="Chapter").first).to_be_visible()
