"""The three card tables by touch, on a phone. Each test is one sitting, to be quick."""

import json

from playwright.sync_api import expect

from book._tools.site import ready, settle
from gamelib.cambio import Cambio, Rules
from gamelib.fish import Fish
from gamelib.fish import Rules as FishRules
from gamelib.kernel import cards

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}


def button(cell, name):
    return cell.get_by_role("button", name=name, exact=True)


def tap(cell, *names):
    for name in names:
        cell.page.wait_for_timeout(400)  # any sooner would be the second half of a double tap
        button(cell, name).tap()
        settle(cell.page)


def unfold(cell, title):
    cell.page.wait_for_timeout(400)
    cell.locator("summary", has_text=title).tap()


def give(cell, content):
    content = content if isinstance(content, str) else json.dumps(content)
    file = {"name": "game.json", "mimeType": "application/json", "buffer": content.encode()}
    cell.locator("input[type=file]").set_input_files(file)
    settle(cell.page)


def status(cell):
    return cell.locator(".gl-status:not(.gl-words)")


def reloaded(page, index):
    page.reload()
    return ready(page, index)


def test_cambio_from_a_file_to_its_replay(visit):
    page = visit("book/cambio/09-counting-cards", reduced_motion="reduce", **PHONE)
    cell = ready(page, 1)
    top = cards.parse_all("KH 5S AC AD  3S 3H 3D 3C  4S 4H 4D 4C  6S 6H 6D 6C  KD")
    deck = top + [card for card in range(54) if card not in top]
    game = Cambio(4, Rules(penalty_cards=2), names=["You", "A", "B", "C"], deck=deck)
    bots = {"seed": 1, "strategies": ["cautious", "mine", "cautious"], "memory": 1}

    # A file brings its players and rules, and the table into view.
    unfold(cell, "The game so far")
    give(cell, game.record() | {"bots": bots})
    expect(button(cell, "Draw")).to_be_in_viewport()
    expect(cell).to_contain_text("best stands in for “mine”")
    expect(cell.get_by_label("Opponents").locator(":checked")).to_have_text("3")
    expect(cell.get_by_label("A wrong stick costs two cards")).to_be_checked()
    expect(cell.locator(".pc-key")).to_contain_text("costs two penalty cards")

    tap(cell, "Draw", "Discard it")
    expect(cell.locator(".pc-prompt")).to_contain_text("costs you a point. Keep it.")

    # A bad file does not stop the bots, and the log follows them.
    tap(cell, "Don’t stick")
    give(cell, "{")
    expect(cell.get_by_role("alert")).to_contain_text("game.json is not a saved game")
    expect(button(cell, "Draw")).to_be_visible(timeout=60_000)
    cell.locator(".gl-log").scroll_into_view_if_needed()
    expect(cell.locator(".pc-log li").last).to_be_in_viewport()
    expect(cell.locator(".pc-log li").first).not_to_be_in_viewport()

    # A new deal is in view, and can be undone even after the game has outlasted a reload.
    log = cell.locator(".pc-log").text_content()
    cell = reloaded(page, 1)
    expect(cell.locator(".pc-log")).to_have_text(log)
    unfold(cell, "Players and house rules")
    tap(cell, "Deal a new game")
    expect(button(cell, "Draw")).to_be_in_viewport()
    cell.locator(".gl-notice").get_by_role("button", name="Undo").tap()
    expect(cell.locator(".pc-log")).to_have_text(log)

    tap(cell, "Call Cambio")
    expect(cell.locator(".is-result")).to_contain_text("You called Cambio", timeout=60_000)

    # Replay stops a review. Both are pressed at once, as the review might beat a finger to Stop.
    both = button(cell, "Review my decisions").or_(button(cell, "Replay"))
    both.evaluate_all("buttons => buttons.forEach(button => button.click())")
    expect(status(cell)).to_contain_text("The cards are dealt")
    tap(cell, "Next")
    expect(status(cell)).to_have_text("You draw K♦.")
    tap(cell, "Back to the result")
    expect(status(cell)).to_contain_text("no verdict yet")
    tap(cell, "Resume the review")
    expect(status(cell)).to_contain_text("Decisions reviewed", timeout=120_000)
    assert page.problems == []


def test_fish_from_a_file_to_its_replay(visit):
    page = visit("book/fish/13-what-a-question-reveals", reduced_motion="reduce", **PHONE)
    cell = ready(page, 0)
    hands = ["2C 3C 4C 5C 6C", "7C", "", "", "", ""]
    game = Fish(FishRules(trolling=True), hands=hands, first=0, score=(4, 4))
    bots = {"seed": 1, "strategies": ["convention", "random"], "memory": 0.7}
    unfold(cell, "The game so far")
    give(cell, game.record() | {"bots": bots})
    expect(cell.locator(".fish-tray")).to_be_in_viewport()
    chosen = cell.locator("select :checked")
    expect(chosen).to_contain_text(["convention", "random", "Poor"])
    expect(cell.locator(".pc-key")).to_contain_text("You may troll")

    tap(cell, "7 of clubs, with Player 2")
    cell = reloaded(page, 0)
    tap(cell, "Ask Player 2 for the 7 of clubs", "Declare the low clubs")
    expect(cell.locator(".is-result")).to_have_text(
        "All 9 sets are declared. Your team wins, 5 sets to 4."
    )
    tap(cell, "Replay", "Next")
    cell = reloaded(page, 0)
    expect(status(cell)).to_contain_text("You ask Player 2 for 7♣: a hit.")
    tap(cell, "Back to the result", "Deal again")
    expect(cell.locator(".fish-recent")).to_be_in_viewport()
    assert page.problems == []


def test_a_duel_keeps_its_score_and_is_shared_by_a_link(visit):
    page = visit(
        "book/fish/16-the-duel-solved", permissions=["clipboard-read", "clipboard-write"], **PHONE
    )
    cell = ready(page, 0)
    expect(cell.locator(".pc-note")).to_contain_text("in neither hand")
    for _ in range(2):
        cards_to_ask = cell.locator(".duel-set button:enabled")
        while not button(cell, "Replay").is_visible():
            page.wait_for_timeout(400)
            if cards_to_ask.count():
                cards_to_ask.last.tap()
                settle(page)
        expect(status(cell)).to_contain_text("no cards left")
        result = status(cell).inner_text()
        cell = reloaded(page, 0)
        expect(status(cell)).to_have_text(result)
        tap(cell, "Deal again")
    cell.locator(".gl-notice").get_by_role("button", name="Undo").tap()
    expect(status(cell)).to_contain_text("of 2 games")

    tap(cell, "Replay", "Next", "Copy a link")
    friend = visit(page.evaluate("navigator.clipboard.readText()"), **PHONE)
    expect(status(ready(friend, 0))).to_have_text(status(cell).inner_text())
    assert page.problems == friend.problems == []
