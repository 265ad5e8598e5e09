"""Playing at the two card tables with a keyboard alone, and taking the game home."""

import json

from playwright.sync_api import expect

from book._tools.site import ready, settle
from gamelib.cambio import Cambio
from gamelib.fish import Ask, Fish


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def saved(page, cell):
    cell.get_by_text("The game so far").press("Enter")
    with page.expect_download() as download:
        cell.get_by_text("Save this game").press("Enter")
    return json.loads(download.value.path().read_text(encoding="utf-8"))


def test_a_game_of_golf_by_keyboard(visit):
    page = visit("book/cambio/09-counting-cards", reduced_motion="reduce")
    cell, focused = ready(page, 0), page.locator(":focus")
    cell.get_by_role("button", name="Draw", exact=True).press("Enter")
    expect(focused).to_have_text("Discard it")
    press(page, "Shift+Tab", "Enter")  # back to the last card of the hand, to replace it
    expect(focused).to_have_text("Draw")
    press(page, "Tab", "Enter")
    expect(focused).to_have_text("Deal again")
    game = Cambio.replay(saved(page, cell))
    assert game.over
    assert (game.view().caller, game.rules.points(game.hands[0][3])) == (0, 6)
    assert page.problems == []


def test_asking_in_fish_by_keyboard(visit):
    page = visit("book/fish/13-what-a-question-reveals", reduced_motion="reduce")
    cell, focused = ready(page, 0), page.locator(":focus")
    cell.get_by_role("button", name="jack of diamonds", exact=True).press("Enter")
    settle(page)
    cell.get_by_role("button", name="Ask Pike").press("Enter")
    # Once the bots have played, the keyboard is back on a card that can be asked for.
    expect(focused).to_have_accessible_name("jack of diamonds")
    assert Fish.replay(saved(page, cell)).moves[0] == Ask(1, "JD")
    assert page.problems == []
