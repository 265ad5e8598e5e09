from gamelib.cambio import GOLF, Cambio, Move, Phase, review
from gamelib.kernel import cards


def discarder(view):
    return {Phase.TURN: Move.draw(), Phase.DRAWN: Move.discard()}.get(view.phase, Move.decline())


def test_a_review_follows_a_game_through_its_reshuffles():
    game, tops = Cambio(2, GOLF, seed=8), []
    while not game.over:
        if game.turn == 0:
            tops.append(game.view().top)
        game.play(discarder(game.view()))
    assert game.deal.refills
    assert [decision.view.top for decision in review.decisions_of(game)] == tops


def test_the_second_seat_is_faulted_for_throwing_away_a_red_king(monkeypatch):
    monkeypatch.setattr(review, "ROLLOUTS", 200)
    deck = cards.parse_all("5S 5H 4D 4C QS QH 2C 2D KH")
    deck += [card for card in range(54) if card not in deck]
    game = Cambio(2, GOLF, deck=deck, first=1)
    game.play(Move.draw())
    game.play(Move.discard())
    *_, finished = review.judge(game, 1)
    slip = finished.slips[0]
    assert (slip.number, slip.played) == (2, "Discard it")
    assert slip.better.startswith("Replace your")
