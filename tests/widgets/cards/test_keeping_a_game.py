"""At every card table, nothing is lost: by a reload, a new deal, a file or a setting."""

import asyncio
import json
import re
from pathlib import Path

import pytest

from gamelib import fish
from gamelib.cambio import Cambio, Move, Phase, Rules, review
from gamelib.cambio.strategies import guide
from gamelib.fish.strategies import convention
from gamelib.widgets.cambio_table import CambioTable
from gamelib.widgets.cards.table import CardTable
from gamelib.widgets.duel.table import PlayTheDuel
from gamelib.widgets.fish_table import FishTable
from tests.widgets.using import press, reloaded

SAMPLES = Path(__file__).parents[2] / "logs" / "samples"
FORGETFUL = guide.but("forgetful", memory=0.5)
TROLLING = convention.but("trolling", trolls=0.5, memory=0.9)
TABLES = {
    "cambio": lambda: CambioTable(["random", FORGETFUL], seed=3),
    "fish": lambda: FishTable(TROLLING, "convention", fish.Rules(trolling=True, cards=48)),
    "duel": lambda: PlayTheDuel(seed=12),
}


@pytest.fixture(params=TABLES)
def kind(request):
    return request.param


@pytest.fixture
def by_hand(monkeypatch):
    """The bots wait for `step`."""
    monkeypatch.setattr(CardTable, "run", lambda *_: None)


def discarder(view):
    return {Phase.TURN: Move.draw(), Phase.DRAWN: Move.discard()}.get(view.phase, Move.decline())


def step(table):
    """One move, by a bot or by a reader whose play depends on the position alone."""
    if table.watching:
        table.advance()
    elif isinstance(table, CambioTable):
        table.decide(discarder(table.sitting.view))
    elif isinstance(table, PlayTheDuel):
        table.ask(table.game.legal_moves()[0])
    elif table.paused:
        table.toggle_pause()
    else:
        table.act(lambda sitting: sitting.play(convention(sitting.view)))
    table.carry_on()
    table.refresh()


def finished(table):
    while not table.game.over:
        step(table)
    return table


def give(table, record):
    table.picker.receive([("game.json", json.dumps(record).encode())])
    assert table.failure is None


def sample(kind):
    return json.loads((SAMPLES / f"{kind}.json").read_text())


def text(table):
    """What is on show, without the numbers that a page gives its controls."""
    return re.sub(r' data-(key|widget)="\d+"', "", table.html())


def test_reloads_change_neither_the_page_nor_what_the_bots_go_on_to_do(kind, by_hand):
    steady, table = finished(TABLES[kind]()), TABLES[kind]()
    while not table.game.over:
        for _ in range(1 + len(steady.game.moves) // 8):
            if not table.game.over:
                step(table)
        before, table = text(table), reloaded(table, TABLES[kind]())
        assert text(table) == before
    assert table.game.record() == steady.game.record()
    assert table.results == steady.results == [steady.game.shares[steady.seat]]


def test_a_reload_keeps_the_coming_shuffles_of_the_discards(by_hand):
    def fresh():
        return CambioTable([discarder], Rules(powers=False, sticking=False), seed=5)

    steady, table = finished(fresh()), fresh()
    while not table.game.deal.refills:
        step(table)
    assert len(steady.game.deal.refills) > 1
    assert finished(reloaded(table, fresh())).game.deal == steady.game.deal
    # A log without a seed holds shuffles that no seed here would give.
    give(table, steady.game.record())
    assert table.game.record() == steady.game.record()


def test_a_reload_shows_no_card_again_to_a_reader_who_does_their_own_remembering():
    table = CambioTable(["cautious"], seed=2)
    table.remembering.value = False
    press(table, "Draw")
    assert reloaded(table, CambioTable()).felt.hands[0][0].tooltip == "Your card 1: unknown"


def test_a_declaration_that_was_half_made_comes_back():
    table = FishTable()
    press(table, "Declare")
    table.controls.tray.buttons[table.sitting.claims.index(None)].click()
    assert reloaded(table, FishTable()).sitting.claims == table.sitting.claims


def test_a_new_deal_and_a_file_can_each_be_undone(kind, by_hand):
    table = finished(TABLES[kind]())
    first = table.state()
    press(table, "Deal again")
    step(table)
    second = table.state()
    give(table, sample(kind))
    assert table.notice.words == "You loaded game.json."
    for state in (second, first):
        assert table.state() != state
        press(table, "Undo")
        assert table.state() == state


def test_a_setting_that_deals_a_loaded_hand_again_can_be_undone():
    table, dealt = CambioTable(), Cambio(2, seed=99)
    give(table, dealt.record())
    table.seating.size.value = 4
    assert table.game.players == 5
    press(table, "Undo")
    assert (table.game.hands, table.seating.size.value) == (dealt.hands, 1)


def test_a_cambio_file_brings_its_players_and_rules_and_says_who_stands_in():
    rules = Rules(powers=False, penalty_cards=2)
    saved = CambioTable(["simple", discarder, guide.but(memory=0.5)], rules)
    table = CambioTable()
    give(table, saved.record())
    assert (table.seating.names, table.house.rules) == (["simple", "best", "best"], rules)
    assert "best stands in for “discarder” and “guide′”" in reloaded(table, CambioTable()).html()
    assert "No card has a power" in table.key.value
    give(saved, table.record())
    assert saved.sitting.opponents[1] is discarder and "stands in" not in saved.html()


def test_a_fish_file_brings_its_teams_and_rules():
    rules = fish.Rules(players=8, cards=48, misplaced_is_void=True)
    saved, table = FishTable("best", "random", rules), FishTable()
    saved.memory.value = 0.7
    give(table, saved.record())
    assert table.state()["controls"] == saved.state()["controls"]
    ours, theirs = table.sitting.teams
    assert (ours.name, theirs.name, theirs.memory) == ("random", "best", 0.7)


def test_an_older_fish_file_keeps_its_names_and_says_that_it_names_no_bots():
    table = FishTable()
    give(table, fish.Fish(first=0, names=["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]).record())
    assert "Ask Bo" in table.html()
    assert "does not name its bots" in table.html()


@pytest.mark.parametrize("content", [b"{", b"x" * 10_000_001], ids=["damaged", "too large"])
def test_a_bad_file_during_a_bots_move_does_not_stop_the_game(kind, content, monkeypatch):
    async def play():
        table = TABLES[kind]()
        monkeypatch.setattr(table, "beat", 0.001)
        while not table.watching:
            step(table)
        moves = len(table.game.moves)
        table.picker.receive([("bad.json", content)])
        while table.working:
            await asyncio.sleep(0.002)
        assert len(table.game.moves) > moves and not table.watching
        assert "bad.json" in table.notice.words

    asyncio.run(play())


@pytest.mark.parametrize(
    "bots",
    [
        "best",
        {"seed": 0, "strategies": [1], "memory": 1},
        {"seed": 2**70, "strategies": ["best"], "memory": 1},
        {"seed": 0, "strategies": ["best"] * 9, "memory": 1},
    ],
)
@pytest.mark.parametrize("kind", ["cambio", "fish"])
def test_damaged_bots_are_refused_in_a_file_and_in_a_link(kind, bots):
    table = TABLES[kind]()
    before = table.state()
    give(table, sample(kind) | {"bots": bots})
    assert re.search("damaged|64 bits", table.notice.words)
    assert not table.restore({"controls": {}, "work": {"game": sample(kind) | {"bots": bots}}})
    assert table.state() == before


def test_a_finished_game_is_replayed_and_the_place_in_it_is_kept(kind):
    table = TABLES[kind]()
    assert ">Replay<" not in table.html()
    give(table, sample(kind))
    press(table, "Replay")
    assert "cards are dealt" in table.message and "Deal again" not in table.html()
    press(table, "Next")
    again = reloaded(table, TABLES[kind](), shared=True)
    assert (again.replay.move.value, again.message) == (1, table.message)
    again.replay.move.index = len(again.replay.move.options) - 1
    assert re.search("called Cambio, and|sets are declared|no cards left", again.message)
    press(again, "Back to the result")
    assert "Deal again" in again.html()


def test_a_link_cannot_replay_a_game_that_is_not_over(kind):
    table = TABLES[kind]()
    table.restore({"controls": {}, "work": {"replay": {"move": 0, "seat": 1}}})
    assert not table.replaying


def test_a_stopped_review_gives_no_verdict_and_goes_on_from_where_it_stopped(monkeypatch):
    monkeypatch.setattr(review, "ROLLOUTS", 20)

    async def look_back():
        table = CambioTable()
        give(table, sample("cambio"))
        press(table, "Review my decisions")
        while not table.review.done:
            await asyncio.sleep(0)
        press(table, "Stop")
        assert not re.search("faults|agrees|[Bb]etter", table.html())
        stopped = table.review
        press(table, "Resume the review")
        assert table.review is stopped and 0 < stopped.done < 1
        while table.working:
            await asyncio.sleep(0.002)
        press(table, "Next")
        return table

    table = asyncio.run(look_back())
    assert "Decisions reviewed" in table.message and "Resume" not in table.html()
    assert "Decision 2 of" in reloaded(table, CambioTable()).html()
