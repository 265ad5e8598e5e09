"""The duel in the words of someone talking to one of its players."""

from gamelib.fish.duel.game import DuelGame
from gamelib.kernel.cards import short_name
from gamelib.prose import listed

RULES = (
    "Take all of the solver’s cards to win. Each of you is dealt at least one of the six, and the "
    "rest are in neither hand: they lie with other players, so asking for one always misses. "
    "A card that was seen to be won is a sure hit, so whoever gets the turn takes it back for free."
)


def free_takes(game: DuelGame, number: int) -> list[str]:
    """The cards that were taken back, unasked, straight after a move. Moves count from 1."""
    states = [*(before for before, _ in game.history()), game.state]
    asked = len(states[number - 1].questions) + 1
    return [short_name(question.card) for question in states[number].questions[asked:]]


def last_move(game: DuelGame, seat: int, *, frankly: bool = False) -> str:
    """What came of the latest question. `frankly` says where a card that was missed lay."""
    before, card = game.history()[-1]
    asks = f"{'You ask' if before.turn == seat else 'The solver asks'} for {short_name(card)}"
    if before.turn == game.turn:
        return f"{asks}: a hit."
    words = f"{asks}: a miss."
    if card in before.hands[before.turn]:
        words += " It is a troll." if frankly else ""
    elif frankly or before.turn == seat:
        words += " That card is in neither hand."
    if taken := free_takes(game, len(game.moves)):
        takes, loser = ("You take", "it") if game.turn == seat else ("The solver takes", "you")
        words += f" {takes} back {listed(taken)} for free, having seen what {loser} won."
    return words


def ending(game: DuelGame, seat: int) -> str:
    if game.turn == seat:
        return "The solver has no cards left, so you win the set."
    return "You have no cards left, so the solver wins the set."
