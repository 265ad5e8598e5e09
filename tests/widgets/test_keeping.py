import asyncio

import pytest

from gamelib.widgets.kit import Experiment, Panel, checked, fold
from gamelib.widgets.kit.packing import pack
from tests.widgets.using import press, reloaded


class Tally(Experiment):
    def __init__(self, sizes=(1, 2, 4)):
        super().__init__("Tally")
        self.marks = []
        self.keep("marks", lambda: self.marks, self.take)
        self.size = self.slider("Size", 2, sizes)
        self.loud = self.switch("Loud", action=self.wipe)
        self.names = self.private(self.text("Names"))
        self.consent = self.ask_to_keep("Keep the names")
        self.add = self.button("Add", lambda: self.marks.append(self.size.value))
        self.file = self.upload("File", lambda name, content: int(content))
        below = [Panel("far below"), fold("More", self.file, Panel("after the file"))]
        self.arrange(self.size, self.loud, self.names, self.consent, self.add, below=below)

    def take(self, data):
        self.marks = checked(data, [range(9)])

    def wipe(self):
        self.undoable("The marks were wiped.")
        self.marks = []

    def refresh(self):
        self.say(f"Mean {sum(self.marks) / len(self.marks) if self.marks else 0}")


@pytest.fixture
def tally():
    tally = Tally()
    tally.size.value = 4
    press(tally, "Add")
    return tally


def test_state_survives_an_edition_that_reorders_the_options(tally):
    later = reloaded(tally, Tally(sizes=(4, 3, 2)))
    assert (later.size.value, later.marks, later.message) == (4, [4], "Mean 4.0")


def test_a_setting_that_has_gone_is_named_and_the_rest_is_restored(tally):
    later = Tally(sizes=(1, 2))
    assert later.restore(tally.state())
    assert (later.size.value, later.marks) == (2, [4]) and "Size" in later.notice.words


@pytest.mark.parametrize(
    "state",
    [None, [], {"controls": 1, "work": {}}, {"controls": {"Size": "1"}, "work": {"marks": [True]}}],
)
def test_a_damaged_state_changes_nothing(tally, state):
    before = tally.state()
    assert not tally.restore(state)
    assert tally.state() == before and tally.failure is None and "damaged" in tally.html()


def test_what_is_private_is_kept_only_on_request_and_never_shared(tally):
    tally.names.value = "Ada"
    assert "Ada" not in str(tally.state())
    tally.consent.value = True
    assert reloaded(tally, Tally()).names.value == "Ada"
    assert "Ada" not in str(tally.state(shared=True))
    assert not reloaded(tally, Tally(), shared=True).consent.value


def test_undo_brings_back_the_work_and_the_control_that_destroyed_it(tally):
    tally.loud.value = True
    assert tally.marks == [] and tally.notice.words == "The marks were wiped."
    press(tally, "Undo")
    assert (tally.marks, tally.loud.value) == ([4], False)
    press(tally, "Redo")
    assert (tally.marks, tally.loud.value) == ([], True)


def test_starting_again_twice_can_still_be_undone(tally):
    tally.names.value = "Ada"
    for _ in range(2):
        press(tally, "Start again")
    assert tally.keeper.is_opening(tally.state()) and tally.names.value == ""
    press(tally, "Undo")
    assert (tally.marks, tally.names.value) == ([4], "Ada")


def test_a_slip_is_shown_beside_its_control_and_background_work_goes_on(tally):
    def steps():
        while True:
            tally.say("A bot moved.")
            yield None

    async def reader():
        tally.run(steps())
        tally.file.receive([("bad.txt", b"x")])
        await asyncio.sleep(0.02)
        return tally.working, tally.html()

    working, html = asyncio.run(reader())
    assert working and "A bot moved." in html
    assert html.index("far below") < html.index("invalid literal") < html.index("after the file")
    press(tally, "Add")
    assert "invalid literal" not in tally.html()


@pytest.mark.parametrize(
    ("shape", "good", "bad"),
    [
        (int, 1, True),
        (float, 1, "1"),
        (range(2), 1, 2),
        ({0, "H"}, "H", False),
        ([str], ["a"], "a"),
        ((int, str), [1, "a"], [1]),
        ({"a": int}, {"a": 1}, {}),
    ],
)
def test_shapes(shape, good, bad):
    assert checked(good, shape) == good
    with pytest.raises(ValueError):
        checked(bad, shape)


def test_a_link_opens_at_once_where_there_is_nothing_to_lose(tally):
    other = Tally()
    other.follow(tally.as_link())
    assert other.marks == [4] and not other.notice.words


def test_a_link_asks_before_it_replaces_work_and_can_then_be_undone(tally):
    other = Tally()
    press(other, "Add")
    for answer, marks in [("Keep my work", [2]), ("Open the link", [4])]:
        other.follow(tally.as_link())
        assert other.marks == [2]
        press(other, answer)
        assert other.marks == marks
    press(other, "Undo")
    assert other.marks == [2]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda link: link[:-9],
        lambda link: "2" + link[1:],
        lambda _: "1.é",
        lambda _: "1." + pack(b"[" * 10**5),
        lambda _: "1." + pack(b" " * 10**7),
        lambda _: "1." + pack(b'{"controls": {}, "work": {"marks": [NaN]}}'),
    ],
)
def test_a_damaged_link_costs_a_message(tally, spoil):
    other = Tally()
    other.follow(spoil(tally.as_link()))
    assert "damaged" in other.notice.words and other.marks == [] and other.failure is None


def test_a_link_still_asks_when_the_readers_own_work_has_a_slip(tally):
    class Fussy(Tally):
        def refresh(self):
            if self.marks == [2]:
                raise ValueError("Not that.")

    other = Fussy()
    press(other, "Add")
    other.follow(tally.as_link())
    assert "would replace" in other.notice.words
