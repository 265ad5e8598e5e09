"""What the Cambio table shows: the game in play, its end, or a decision under review."""

from gamelib.cambio.engine.table import Phase
from gamelib.cambio.moves import Move, backs_of, places_of
from gamelib.cambio.review import Decision
from gamelib.cambio.view import known_matches
from gamelib.cards.review import Review
from gamelib.widgets.cambio.felt import Scene
from gamelib.widgets.cambio.words import prompt, worth_sticking
from gamelib.widgets.cambio_table.sitting import Sitting
from gamelib.widgets.cards.review import judgement
from gamelib.widgets.cards.words import YOU


def in_play(sitting: Sitting, advice: Move | None) -> Scene:
    view, remembering = sitting.view, sitting.remembering
    hands = [
        tuple(card if remembering or card in sitting.glimpsed else None for card in hand)
        for hand in view.hands
    ]
    looks = {
        (seat, slot): "marked"
        for seat in range(view.players)
        for slot, back in enumerate(backs_of(view.table, seat))
        if back in sitting.touched
    }
    playable, matches = sitting.playable(), []
    if view.phase == Phase.STICK and remembering:
        matches = known_matches(view, list(playable))
        looks |= dict.fromkeys(worth_sticking(view, matches), "playable")
    if advice:
        looks |= dict.fromkeys(places_of(advice, YOU), "advised")
    looks |= dict.fromkeys(filter(None, (sitting.lifted, view.spied)), "selected")
    scene = Scene(view, sitting.game.names, hands, sitting.glimpsed, looks, playable, not matches)
    if sitting.waiting:
        scene.moves, scene.prompt = view.legal_moves(), prompt(view, sitting.lifted, matches)
    else:
        # On a phone the news under the table may be out of sight.
        scene.prompt, scene.tone = " ".join(sitting.news[-1:]), "echo"
    return scene


def shown_down(sitting: Sitting, outcome: str) -> Scene:
    game, view = sitting.game, sitting.view
    winners = [seat for seat, share in enumerate(game.shares) if share]
    places = [(seat, slot) for seat, hand in enumerate(game.hands) for slot in range(len(hand))]
    return Scene(
        view,
        game.names,
        game.hands,
        face_up=[card for hand in game.hands for card in hand],
        looks=dict.fromkeys(places, "turned"),
        winners=winners,
        prompt=outcome,
        tone="result",
    )


def under_review(decision: Decision, review: Review, shown: int) -> Scene:
    verdict = review.verdicts[shown]
    view, played = decision.view, decision.played or decision.instinct
    looks = dict.fromkeys(places_of(decision.advice, YOU), "advised")
    looks |= dict.fromkeys(places_of(played, YOU), "selected")
    judged = judgement(verdict) if review.finished else "The coach has no verdict yet."
    told = f"{verdict.when} of {len(review.verdicts)}. You chose: {verdict.played}. {judged}"
    return Scene(view, decision.names, view.hands, looks=looks, prompt=told)
