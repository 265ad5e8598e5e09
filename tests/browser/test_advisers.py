"""The advisers at a real table: on a phone, by touch. Each test is one sitting, to be quick."""

from playwright.sync_api import expect

from book._tools.site import ready, settle

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}


def started(page, title):
    frames = page.locator(".tag_live").evaluate_all(
        "cells => cells.map(cell => cell.querySelector('.gl-frame').ariaLabel)"
    )
    return ready(page, frames.index(title))


def press(cell, name):
    cell.page.wait_for_timeout(450)  # any sooner would be the second half of a double tap
    cell.get_by_role("button", name=name, exact=True).first.tap()
    settle(cell.page)


def pick(within, group, name):
    within.get_by_role("radiogroup", name=group).get_by_label(name, exact=True).tap()
    settle(within.page)


def type_in(cell, label, text):
    cell.get_by_label(label).fill(text)
    cell.get_by_label(label).blur()
    settle(cell.page)


def ask(cell, target, group, card, outcome):
    pick(cell, "Whom?", target)
    pick(cell, "Its set", group)
    cell.get_by_role("radio", name=card, exact=True).tap()
    press(cell, outcome)


def assert_shared(visit, cell, title, words):
    """Someone else opens the link, and finds these words."""
    press(cell, "Copy a link")
    theirs = visit(cell.get_by_label("The link").input_value(), **PHONE)
    expect(started(theirs, title).get_by_text(words).first).to_be_visible()


def test_a_game_of_fish_is_entered_mended_and_kept(visit):
    page = visit("book/fish/14-fish-without-trolling", **PHONE)
    cell = started(page, "An adviser for a real game")
    entries = cell.locator(".fish-entries li")
    type_in(cell, "The cards that you were dealt", "c3 c4 d2 h9 h10 s2 s3 sa rj")
    expect(entries).to_have_count(0)

    # The whole form and the advice share one screen, and no key is too small for a thumb.
    pick(cell, "Who asks?", "Pike")
    ask(cell, "Cod", "9–A ♦", "K♦", "Miss")
    form, advice = cell.locator(".fish-form").first, cell.get_by_text("On your turn: Ask")
    top, bottom = form.bounding_box(), advice.bounding_box()
    assert bottom["y"] + bottom["height"] - top["y"] < 640
    for key in form.get_by_role("radio").all():
        assert min(key.bounding_box()["width"], key.bounding_box()["height"]) >= 44

    ask(cell, "Pike", "9–A ♦", "K♦", "Hit")
    expect(cell.get_by_text("Trolling would explain it")).to_be_in_viewport()
    press(cell, "Allow trolling")
    expect(entries).to_have_text(["Pike asks Cod for K♦: miss", "Cod asks Pike for K♦: hit"])

    cell.get_by_text("Someone declared a set").tap()
    pick(cell, "Who declares?", "Pike")
    cell.get_by_label("Which set?").select_option(label="low hearts")
    said, true = cell.locator(".fish-places").nth(0), cell.locator(".fish-places").nth(1)
    expect(said).to_be_visible()
    expect(said.locator(":checked")).to_have_count(0)
    for rank in "234567":
        pick(said, f"{rank}♥", "Eel")
    pick(cell, "Was that right?", "Wrong")
    for rank in "234567":
        pick(true, f"{rank}♥", "Ray" if rank == "7" else "Eel")
    press(cell, "Enter the declaration")
    standing = cell.get_by_text("Sets: your team 1, theirs 0")
    expect(standing).to_be_in_viewport()

    press(cell, "New game")
    expect(entries).to_have_count(0)
    press(cell, "Undo")
    expect(standing).to_be_visible()
    page.reload()
    started(page, "An adviser for a real game")
    expect(standing).to_contain_text("Eel\N{NBSP}4")
    assert page.problems == []
    assert_shared(visit, cell, "An adviser for a real game", "Cod asks Pike for K♦: hit")


def test_a_cambio_position_is_kept_and_shared(visit):
    page = visit("book/cambio/11-when-to-call", **PHONE)
    cell = started(page, "Should I call?")
    type_in(cell, "Your cards", "HA D2")
    press(cell, "Play it out both ways")
    expect(cell.get_by_text("Call. Over")).to_be_visible()
    page.reload()
    started(page, "Should I call?")
    expect(cell.get_by_label("Your cards")).to_have_value("HA D2")
    assert_shared(visit, cell, "Should I call?", "Call. Over")


def test_the_lab_keeps_the_tapped_card_while_a_hand_is_typed(visit):
    page = visit("book/cambio/10-keep-it-or-play-it", **PHONE)
    cell = started(page, "Keep it or play it?")
    press(cell, "Replace card 4, unknown")
    type_in(cell, "Your cards", "A")
    type_in(cell, "Your cards", "A 5 ? RK")
    expect(cell.get_by_text("It would replace your red king")).to_be_visible()
    page.reload()
    started(page, "Keep it or play it?")
    expect(cell.get_by_text("It would replace your red king")).to_be_visible()


def test_the_tournament_keeps_its_tries(visit):
    page = visit("book/cambio/12-beating-the-guide", **PHONE)
    cell = started(page, "Enter the tournament")
    cell.get_by_role("slider", name="Lead needed to call").press("ArrowRight")
    tried = cell.get_by_role("row").filter(has_text="6 / 6 / 5 / 1")
    finished = tried.inner_text()
    page.reload()
    started(page, "Enter the tournament")
    expect(tried).to_have_text(finished, use_inner_text=True)
