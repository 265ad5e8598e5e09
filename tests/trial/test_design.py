from collections import Counter
from itertools import combinations

import pytest

from gamelib.trial.design import draw, numbered
from gamelib.trial.roster import read_class


@pytest.mark.parametrize("table", [2, 4, 6])
def test_every_cambio_class_is_seated_at_evenly_split_tables(table):
    for students in range(2, 42):
        design = draw(numbered(students), "cambio", 2, seed=students, table=table)
        assert sorted(design.students) == sorted(numbered(students))
        tables = [s.entrants for s in design.sittings if s.round == 2]
        assert sorted(seat for seats in tables for seat in seats) == list(range(students))
        assert all(2 <= len(seats) <= table + 1 for seats in tables)
        assert sum(len(seats) % 2 for seats in tables) == students % 2
        for seats in tables:
            assert sum(design.entrants[seat].taught for seat in seats) == len(seats) // 2


def test_every_fish_class_makes_teams_that_meet_once_and_rest_in_turn():
    for students in range(6, 42):
        teams = students // 3
        design = draw(numbered(students), "fish", teams - 1 + teams % 2, seed=students)
        assert sorted(design.students) == sorted(numbered(students))
        assert sum(team.taught for team in design.entrants) == teams // 2
        met = sorted(tuple(sorted(sitting.entrants)) for sitting in design.sittings)
        assert met == list(combinations(range(teams), 2))
        for place, team in enumerate(design.entrants):
            games = design.sittings_of(place)
            assert len({sitting.round for sitting in games}) == len(games)
            rests = Counter(design.resting(place, sitting) for sitting in games)
            if len(team.names) == 3:
                assert set(rests) == {None}
            else:
                turns = [rests[name] for name in team.names]
                assert len(turns) == 4 and sum(turns) == len(games) and max(turns) - min(turns) < 2


@pytest.mark.parametrize("game", ["cambio", "fish"])
def test_every_student_and_every_seat_is_as_likely_to_be_taught(game):
    names, seats = Counter(), Counter()
    for seed in range(1000):
        for place, entrant in enumerate(draw(numbered(12), game, 1, seed).entrants):
            names.update(entrant.names * entrant.taught)
            seats[place] += entrant.taught
    assert len(names) == 12
    assert all(440 < times < 560 for times in [*names.values(), *seats.values()])


@pytest.mark.parametrize(
    ("students", "game", "rounds", "message"),
    [
        (5, "fish", 1, "6 to 200 students for Fish, not 5"),
        (8, "cambio", 0, "1 to 20 rounds, not 0"),
        (8, "snap", 1, "cambio or fish, not 'snap'"),
    ],
)
def test_an_impossible_trial_is_refused(students, game, rounds, message):
    with pytest.raises(ValueError, match=message):
        draw(numbered(students), game, rounds, seed=0)


@pytest.mark.parametrize(
    "content",
    [
        "Zoë Ng\nJosé Paz\n",
        "\n  Zoë   Ng \r\n\r\nJosé Paz",
        "NAME\nZoë Ng\nJosé Paz".encode("cp1252"),
        "Class 9B\n\nStudent name\nZoë Ng\nJosé Paz".encode("utf-16"),
        "Student;Name;Email\n1;Zoë Ng;z@example.org\n2;José Paz;j@example.org",
        "Surname,First name,Form\nNg,Zoë,9B\nPaz,José,9B",
        "Name,Surname\nZoë,Ng\nJosé,Paz",
        "1,Zoë Ng\n2,José Paz",
    ],
)
def test_class_lists_as_people_keep_them(content):
    assert read_class(content) == ["Zoë Ng", "José Paz"]


def test_a_comma_may_be_part_of_a_name_and_a_number_is_a_head_count():
    assert (
        read_class("Name\nNg, Zoë\nNg, Li")
        == read_class("Ng, Zoë\nNg, Li")
        == ["Ng, Zoë", "Ng, Li"]
    )
    assert read_class(" 3 ") == ["Student 1", "Student 2", "Student 3"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("999999999", "2 to 200 students"),
        ("Ann\nJosé\n\njose", "rows 2 and 4 are both"),
        ("Name,Form\nAnn,9B\n,9B", "row 3 has no name"),
        ("Ann, Bo, Cy", "row 1 has 3 entries"),
        ("Ann\nB\x07o", "row 2: .* cannot print"),
    ],
)
def test_an_unclear_class_list_is_refused(content, message):
    with pytest.raises(ValueError, match=message):
        read_class(content)
