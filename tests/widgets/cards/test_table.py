"""What holds at every card table."""

import json
import re
from base64 import b64decode
from pathlib import Path

import pytest

from gamelib.widgets.cambio_table import CambioTable
from gamelib.widgets.duel.table import PlayTheDuel
from gamelib.widgets.fish_table import FishTable

SAMPLES = Path(__file__).parents[2] / "logs" / "samples"
TABLES = {"cambio": CambioTable, "fish": FishTable, "duel": PlayTheDuel}


@pytest.fixture(params=TABLES)
def kind(request):
    return request.param


@pytest.fixture
def log(kind):
    return json.loads((SAMPLES / f"{kind}.json").read_text())


def test_a_version_1_log_opens_and_is_saved_again_but_is_not_scored(kind, log):
    table = TABLES[kind]()
    table.load("old.json", json.dumps(log).encode())
    table.refresh()
    saved = json.loads(b64decode(re.search('base64,(.*?)"', table.saved.value)[1]))
    assert (saved["game"], saved["moves"]) == (kind, log["moves"])
    assert table.game.over and table.results == []
    assert "Deal again" in table.html()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"moves": ""}, "no list under 'moves'"),
        ({"names": ["You", 2]}, "name is not text"),
        ({"moves": [0] * 20_001}, "at most 20,000 moves"),
    ],
)
def test_a_damaged_record_is_refused_and_the_game_stays(kind, log, damage, cause):
    table = TABLES[kind]()
    game = table.game
    with pytest.raises(ValueError, match=cause):
        table.load("bad.json", json.dumps(log | damage).encode())
    assert table.game is game
