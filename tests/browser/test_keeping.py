"""On a phone: work survives, links ask first, one tap is one move, and results are in view."""

import json
import time

from playwright.sync_api import expect

from book._tools.site import edit, ready, settle

PENNIES = "book/mixed/01-why-randomise"
SOLVER = "book/mixed/06-finding-every-equilibrium"
COMEBACK = "book/winning-time/08-down-by-three"
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
CODE = "div.cell:not(.tag_live):has(.cell_input)"


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def press(within, *names):
    """By keyboard, which counts however quick it is."""
    for name in names:
        button(within, name).first.press("Enter")
        settle(within.page)


def status(cell):
    return cell.locator(".gl-status:not(.gl-words)")


def titled(page, title):
    cells = page.locator(".tag_live").all_text_contents()
    return ready(page, next(number for number, text in enumerate(cells) if title in text))


def double_tap(control, gap, *, mouse=False):
    """Two taps at one spot. Python answers between them, and their own clocks set the gap."""
    page = control.page
    control.evaluate("control => control.scrollIntoView({block: 'center', behavior: 'instant'})")
    box, device = control.bounding_box(), page.context.new_cdp_session(page)
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    page.wait_for_timeout(400 + 1000 * gap)  # Clear of any earlier tap.
    start = time.time() - gap
    for timestamp in (start, start + gap):
        if mouse:
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": timestamp}
                device.send("Input.dispatchMouseEvent", event | spot)
        else:
            for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, "timestamp": timestamp}
                device.send("Input.dispatchTouchEvent", event)
        page.evaluate("new Promise(requestAnimationFrame)")
        settle(page)


def test_a_game_an_answer_and_an_edit_come_back_until_they_are_cleared(visit, site):
    page = visit(PENNIES, **PHONE)
    game = ready(page)
    for gap, mouse in [(0.12, False), (0.2, True)]:
        double_tap(button(game, "Heads"), gap, mouse=mouse)
    expect(status(game)).to_contain_text("of 4 ")
    said = status(game).inner_text()
    exercise = page.locator(".tag_exercise", has_text="Heads costs more")
    cell = edit(page.locator(CODE).first, "print('my', 'own')")
    exercise.scroll_into_view_if_needed()
    exercise.get_by_role("textbox").fill("1/3")  # Typed, and the box never left.

    page.goto(f"{site.url}book/appendix/notation.html")
    page.go_back()
    expect(status(ready(page))).to_have_text(said)
    exercise.scroll_into_view_if_needed()
    expect(status(exercise)).to_contain_text("Right.")
    expect(cell.get_by_role("textbox")).to_have_text("print('my', 'own')")
    expect(cell).to_contain_text("until you press Run")
    expect(cell.locator(".is-yours")).to_have_count(0)

    press(game, "Start again")
    expect(status(game)).to_contain_text("has made its guess")
    press(game, "Undo")
    expect(status(game)).to_have_text(said)

    page.evaluate("localStorage['gamelib /another/ book/index edit'] = 'theirs'")
    page.once("dialog", lambda question: question.accept())
    with page.expect_navigation():
        button(page, "Clear everything").tap()
    expect(button(cell, "Edit")).to_be_visible()
    kept = page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('gamelib'))")
    assert kept == ["gamelib /another/ book/index edit"]
    assert page.problems == []


def test_an_edit_to_a_cell_that_has_changed_is_shown_apart(visit):
    page = visit(PENNIES, lambda profile: profile.route("**/*.wasm", lambda r: r.abort()), **PHONE)
    edit(page.locator(CODE).first, "mine = '<b>'")

    def new_edition(route):
        html = route.fetch().text().replace('"source": "', '"source": "# Revised\\n')
        route.fulfill(body=html, content_type="text/html")

    page.route(f"**/{PENNIES}.html", new_edition)
    page.reload()
    expect(page.locator(".kept-note pre")).to_have_text("mine = '<b>'")
    expect(page.locator(".cm-editor")).to_have_count(0)


def test_two_tabs_each_keep_their_own_game(visit):
    first = visit(PENNIES, **PHONE)
    press(ready(first), "Heads")
    second = first.context.new_page()
    second.goto(first.url)
    press(ready(second), "Tails", "Tails")
    expect(status(ready(second))).to_contain_text("of 3 ")
    press(ready(first), "Heads")
    second.close()
    first.reload()
    game = ready(first)
    expect(status(game)).to_contain_text("of 2 ")
    button(game, "Switch to it").tap()
    expect(status(game)).to_contain_text("of 3 ")


def test_damaged_or_full_storage_costs_a_message(visit):
    page = visit(PENNIES, **PHONE)
    press(ready(page), "Heads")
    ready(page, 1).get_by_role("slider").press("ArrowRight")
    settle(page)
    wrong = {"state": json.dumps({"controls": {}, "work": {"trial": "x"}})}
    page.evaluate(
        """record => {
            sessionStorage.clear();
            for (const key of Object.keys(localStorage).filter(key => key.startsWith("gamelib"))) {
                localStorage[key] = key.includes("Bend") ? record : "{";
            }
        }""",
        json.dumps({"version": 1, "copies": [{"id": "a", "work": wrong}]}),
    )
    page.reload()
    for index in (1, 0):
        expect(game := ready(page, index)).to_contain_text("is damaged")
    page.evaluate("""() => {
        for (let size = 2 ** 22, n = 0; size; n++) {
            try { localStorage[n] = "x".repeat(size); } catch { size >>= 1; }
        }
    }""")
    press(game, "Heads", "Heads")
    expect(status(game)).to_contain_text("of 2 ")
    expect(game.get_by_text("storage is full")).to_have_count(1)
    assert page.problems == []


def test_blocked_storage_costs_a_message(visit):
    script = """for (const store of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, store, {get() { throw new DOMException("No"); }});
    }"""
    game = ready(visit(PENNIES, lambda profile: profile.add_init_script(script), **PHONE))
    press(game, "Heads", "Heads")
    expect(status(game)).to_contain_text("of 2 ")
    expect(game).to_contain_text("switched off")


def test_a_table_travels_by_link_and_is_never_replaced_unasked(visit):
    page = visit(SOLVER, permissions=["clipboard-read", "clipboard-write"], **PHONE)
    solver = titled(page, "Solve any game")
    box = solver.get_by_label("Type or paste a table")
    box.fill("3 0\n1 2")
    button(solver, "Copy a link").tap()
    expect(solver.get_by_text("The link is copied.")).to_be_in_viewport()
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == solver.get_by_label("The link").input_value() and "?" not in link

    box.fill("1 2\n3")
    box.blur()
    slip = solver.get_by_role("alert")
    expect(slip).to_contain_text("Row 2")
    expect(slip).to_be_in_viewport()
    assert page.locator(".live-echo, .kept-link").count() == 0  # Both were about the old table.
    assert 0 < slip.bounding_box()["y"] - box.bounding_box()["y"] < 200

    box.fill("9 0\n0 9")
    box.blur()
    solver.get_by_label("Start from").select_option(label="A penalty kick")
    expect(button(solver, "Undo").first).to_be_in_viewport()
    button(solver, "Undo").first.tap()
    expect(box).to_have_value("9 0\n0 9")

    page.goto("about:blank")
    page.goto(link)
    expect(button(solver, "Open the link")).to_be_in_viewport()
    expect(box).to_have_value("9 0\n0 9")
    button(solver, "Open the link").tap()
    expect(box).to_have_value("3 0\n1 2")
    assert "#" not in page.url and page.problems == []

    stranger = visit(link, **PHONE).get_by_label("Type or paste a table")
    expect(stranger).to_have_value("3 0\n1 2")
    expect(stranger).to_be_in_viewport()


def test_a_double_tap_is_one_move_and_a_sliders_result_is_in_view(visit):
    page = visit(COMEBACK, **PHONE)
    game = ready(page)
    for gap, mouse in [(0.12, False), (0.2, False), (0.12, True), (0.2, True)]:
        double_tap(button(game, "Shoot a two"), gap, mouse=mouse)
        expect(game.locator(".scoreboard")).to_contain_text("last shot")
        press(game, "Start again")
    double_tap(button(game, "Undo").first, 0.2)
    expect(game.locator(".scoreboard")).to_contain_text("last shot")
    expect(button(game, "Redo")).to_have_count(1)

    sliders = titled(page, "Change our assumptions")
    slider = sliders.get_by_role("slider").first
    slider.evaluate(
        "slider => scrollBy({top: slider.getBoundingClientRect().y - 650, behavior: 'instant'})"
    )
    slider.press("ArrowRight")
    settle(page)
    echo = page.locator(".live-echo")
    expect(echo).to_have_text(status(sliders).text_content())
    expect(echo).to_be_in_viewport(ratio=1)
    assert echo.bounding_box()["y"] + echo.bounding_box()["height"] < slider.bounding_box()["y"]

    page.mouse.wheel(0, -200)  # Scrolling up is what brings out "Back to top".
    expect(page.locator("#pst-back-to-top")).to_have_css("display", "none")
    assert page.problems == []


def test_a_button_that_appears_under_the_finger_is_not_pressed_and_a_log_shows_its_end(visit):
    source = """
from gamelib.widgets.kit import Experiment, Panel, following, row, set_visible
class Swap(Experiment):
    def __init__(self):
        super().__init__("Swap")
        self.moves, self.log = [], Panel()
        self.buttons = [self.button(n, lambda n=n: self.moves.append(n)) for n in ("Draw", "Drop")]
        self.arrange(row(*self.buttons), self.log)
    def refresh(self):
        for turn, button in enumerate(self.buttons):
            set_visible(button, len(self.moves) % 2 == turn)
        self.log.show(following("<p>Earlier</p>" * 40 + f"<p>Move {len(self.moves)}</p>"))
Swap()"""

    def swap(route):
        html = route.fetch().text().replace("\\n\\nBeatTheSpotter()", json.dumps(source)[1:-1])
        route.fulfill(body=html, content_type="text/html")

    game = ready(visit(PENNIES, lambda profile: profile.route(f"**/{PENNIES}.html", swap), **PHONE))
    for move, (gap, mouse) in enumerate([(0.12, False), (0.2, False), (0.2, True)], 1):
        double_tap(game.locator(".gl-column button"), gap, mouse=mouse)
        expect(game.get_by_text(f"Move {move}")).to_be_in_viewport()
