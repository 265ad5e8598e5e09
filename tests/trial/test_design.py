from collections import Counter
from itertools import combinations

import pytest

from gamelib.trial.design import draw, numbered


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
