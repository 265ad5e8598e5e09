import pytest

from gamelib.fish import Asked, Declared, Fish, Passed
from gamelib.fish.narration import narrate
from gamelib.fish.notation import read_entries, read_names, write_entry
from gamelib.fish.strategies import convention

NAMES = ("You", "Pike", "Cod", "Eel", "Tuna", "Ray")


@pytest.mark.parametrize(
    "line",
    [
        "Pike asks Cod for Q♥: miss",
        "pike cod qh no",
        "  PIKE asked Cod for the queen of hearts? No!\r\n\r\n",
        "Pike,\tCod,\u00a0Q♥\ufe0f, miss",
        narrate(Asked(1, 2, "QH", False), NAMES),
    ],
)
def test_an_ask_as_people_write_it(line):
    assert read_entries(line, NAMES) == [Asked(1, 2, "QH", False)]


def test_a_declaration_is_wrong_if_an_opponent_had_a_card():
    right, wrong = read_entries(
        "Cod declares the low clubs: you you Cod Cod Tuna Tuna\n"
        "Cod declared eights and jokers: Pike, You, Cod, Cod, Tuna, Tuna",
        NAMES,
    )
    assert right == Declared(2, "low clubs", [0, 0, 2, 2, 4, 4])
    assert (wrong.set, wrong.holders[0], wrong.right) == (8, 1, False)


def test_a_whole_game_survives_being_written_down():
    history = Fish(seed=1).play_out([convention, convention]).history
    entries = [event for event in history if not isinstance(event, Passed)]
    as_shown = [
        Declared(e.seat, e.set, e.holders) if isinstance(e, Declared) else e for e in entries
    ]
    assert read_entries("\n".join(write_entry(e, NAMES) for e in entries), NAMES) == as_shown


def test_players_may_be_called_by_letters_numbers_or_the_notation_s_own_words():
    names = read_names("A 2 No The Q For", 6)
    entries = [Asked(0, 1, "2H", True), Asked(2, 3, "AS", False), Asked(5, 4, "QC", False)]
    assert read_entries("\n".join(write_entry(e, names) for e in entries), names) == entries


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Pike Bob QH no", "'bob' is not a player"),
        ("Pike Cod QH", "Write an ask like this"),
        ("Pike Cod 1H no", "not a card"),
        ("Cod declares low clubs: You Cod", "each of its six cards"),
        ("Cod declares mid clubs: You You You You You You", "not a set"),
        ("Pike Cod QH no " * 30, "one entry a line"),
    ],
)
def test_a_slip_is_named_with_its_entry(line, cause):
    with pytest.raises(ValueError, match=f"Entry 2 cannot be read.*{cause}"):
        read_entries(f"Pike Cod 2C no\n\n{line}", NAMES)


def test_limits_and_names_are_checked():
    with pytest.raises(ValueError, match="at most"):
        read_entries("x\n" * 3000, NAMES)
    with pytest.raises(ValueError, match="6 names"):
        read_names("You, Pike", 6)
    with pytest.raises(ValueError, match="Two players are called Cod"):
        read_names("You Cod cod Eel Tuna Ray", 6)
