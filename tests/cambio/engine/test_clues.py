from gamelib.cambio import Cambio, Move, Phase
from gamelib.cambio.engine.dealer import State
from gamelib.cambio.engine.turns import play
from gamelib.cambio.referee import to_step
from gamelib.kernel import copy_into

HANDS = "2C 3C 9C 9D  5C 5D 6C 6D "


def turn(game, *moves):
    for move in (Move.draw(), *moves):
        game.play(move)
    while game.phase != Phase.TURN:
        game.play(Move.decline())


def clues(game):
    return [game.view().clue(0, slot) for slot in range(len(game.hands[0]))]


def test_a_discard_is_a_clue_to_the_cards_that_its_player_has_seen(stacked):
    game = stacked(HANDS + "4H 10H 6H")
    turn(game, Move.discard())
    assert clues(game) == [4, 4, None, None]
    turn(game, Move.discard())
    turn(game, Move.discard())
    assert clues(game) == [4, 4, None, None], "a higher discard takes nothing back"


def test_a_discard_that_was_not_chosen_for_its_points_is_no_clue(stacked):
    for draw, moves in [
        ("AH", [Move.keep(2)]),
        ("7H", [Move.discard(), Move.look(0, 2)]),
        ("2H", [Move.discard(), Move.stick(0, 0)]),
    ]:
        game = stacked(HANDS + draw)
        turn(game, *moves)
        assert set(clues(game)) == {None}


def test_the_rules_write_no_clue(wander):
    state = State.new()
    for game in wander(1):
        for move in game.legal_moves()[-3:]:
            copy_into(state, game._state)
            play(state, to_step(state.table, move))
            assert list(state.table.clue) == list(game.view().table.clue)
            assert state.table.thrown == game.view().table.thrown


def test_a_recorded_position_has_clues_only_for_cards_in_a_hand(stacked):
    game = Cambio.from_view(stacked(HANDS).view())
    record = game.record()
    record["start"]["clue"] = [0] * 54
    game = Cambio.replay(record)
    turn(game, Move.keep(2))
    assert clues(game) == [0, 0, None, 0]
