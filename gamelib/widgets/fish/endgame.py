"""The last two sets of a game of Fish: choose an ask, and see every deal that it might meet."""

from html import escape

from gamelib.fish.endgame import STORY, endings, outcomes
from gamelib.fish.game import Fish
from gamelib.fish.moves import Ask
from gamelib.fish.sets import as_cards, write
from gamelib.kernel.cards import short_name
from gamelib.widgets.cards.pictures import felt_html, hand_html, labelled_html
from gamelib.widgets.fish.words import NAMES, headline
from gamelib.widgets.kit import Experiment, Panel, row, side_by_side

SEATED = NAMES[:6]


class LastTwoSets(Experiment):
    def __init__(self) -> None:
        super().__init__("One more set wins")
        self.games: list[Fish] = []
        cards = {short_name(card): card for card in as_cards("6C 7C 6H 7H")}
        self.target = self.choice("Ask", {SEATED[seat]: seat for seat in (1, 3)}, 1, self.clear)
        self.card = self.choice("for", cards, cards["7♣"], self.clear)
        self.go = self.button("Ask, and play it out", self.play, classes="gl-primary")
        self.stories = Panel()
        controls = side_by_side(self.target, self.card), row(self.go)
        self.arrange(Panel(position(endings()[0])), *controls, below=[self.stories])

    def clear(self) -> None:
        self.games = []

    def play(self) -> None:
        self.games = outcomes(Ask(self.target.value, self.card.value), SEATED)

    def refresh(self) -> None:
        self.stories.show(*map(story, self.games))
        won = sum(game.score[0] > game.score[1] for game in self.games)
        if not self.games:
            self.say("Your team leads 4–3, and it is your turn. Four deals fit what you know.")
        elif won == len(self.games):
            self.say(f"You win in all {won} deals. That ask cannot lose.")
        else:
            self.say(f"You win in {won} of the {len(self.games)} deals. Can you do better?")


def position(game: Fish) -> str:
    """The table as seat 0 sees it."""
    teams = (("Cod · Tuna", (2, 4)), ("Pike · Eel", (1, 3)))
    hidden = [
        labelled_html(hand_html(None for seat in seats for _ in game.hands[seat]), label)
        for label, seats in teams
    ]
    return felt_html(labelled_html(hand_html(game.hands[0], fanned=True), "You"), *hidden)


def story(game: Fish) -> str:
    """How one deal went, folded under its result."""
    ours, theirs = game.score
    pike, cod = (write(game.deal.hands[seat]) for seat in (1, 2))
    result = f"<b>You {'win' if ours > theirs else 'lose'}</b> if Pike has {pike} and Cod has {cod}"
    moves = " ".join(headline(event, SEATED) for event in game.history[len(STORY) :])
    return f"<details><summary>{result}</summary><p>{escape(moves)}</p></details>"
