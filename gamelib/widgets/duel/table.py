"""The six-card duel against the equilibrium, with its bluffs and your slips shown afterwards."""

import random
from collections.abc import Sequence
from functools import partial

from gamelib.cards.review import Verdict
from gamelib.cards.saving import Bots
from gamelib.fish.duel import TROLL, Duel
from gamelib.fish.duel.full import draw, on_cards, summarise
from gamelib.fish.duel.game import NEGLIGIBLE, DuelGame
from gamelib.fish.duel.review import judge
from gamelib.fish.duel.studies import stored_strategy
from gamelib.kernel.cards import short_name
from gamelib.prose import listed, percent, points
from gamelib.widgets.cards.buttons import dress, felt
from gamelib.widgets.cards.pictures import Face, note_html
from gamelib.widgets.cards.review import judgement
from gamelib.widgets.cards.table import CardTable
from gamelib.widgets.cards.words import YOUR_NAME
from gamelib.widgets.duel.felt import hand_line
from gamelib.widgets.duel.replay import DuelReplay
from gamelib.widgets.duel.words import RULES, ending, free_takes, last_move
from gamelib.widgets.kit import (
    Panel,
    column,
    fold,
    row,
    table,
)

SOLVER = "Solver"


class PlayTheDuel(CardTable[DuelGame]):
    """You and the solver take turns to open. It sees only what a player in its seat would."""

    beat = 0.9

    def __init__(self, seed: int = 16) -> None:
        super().__init__("Duel with the solver", DuelReplay)
        self.open(*self.shuffled(seed))
        self.theirs, self.yours, self.prompt, self.story = Panel(), Panel(), Panel(), Panel()
        self.buttons = {card: self.button("", partial(self.ask, card)) for card in self.game.cards}
        self.notes = {card: Panel(classes="pc-label") for card in self.game.cards}
        spots = [column(self.buttons[c], self.notes[c], classes="pc-spot") for c in self.buttons]
        self.set_out(
            felt(
                self.theirs,
                self.prompt,
                row(*spots, classes="duel-set"),
                self.yours,
                row(self.again, self.rewind, classes="duel-buttons"),
                classes="duel-felt gl-quiet",
            ),
            aside=[self.story],
            below=[Panel(note_html(RULES)), fold("Save or load a duel", self.files)],
        )

    @property
    def seat(self) -> int:
        return self.game.names.index(YOUR_NAME)

    def shuffled(self, seed: int) -> tuple[DuelGame, Bots]:
        names = (SOLVER, YOUR_NAME) if self.lead(2) else (YOUR_NAME, SOLVER)
        return DuelGame(seed=seed, names=names), Bots(seed)

    def reopened(self, game: DuelGame, bots: Bots | None) -> tuple[DuelGame, Bots]:
        if game.rules != Duel() or set(game.names) != {YOUR_NAME, SOLVER}:
            raise ValueError("That is not a duel that was played at this table.")
        seat = game.names.index(SOLVER)
        solver = on_cards(stored_strategy(seat))
        for before, card in game.history():
            if before.turn == seat and not solver(before.sight(seat))[card]:
                raise ValueError("That duel has a move that the solver never makes.")
        return game, bots or Bots()

    # Playing.

    def ask(self, card: int) -> None:
        if self.game.turn == self.seat:
            self.game.play(card)
            self.carry_on()

    @property
    def watching(self) -> bool:
        return not self.game.over and self.game.turn != self.seat

    def advance(self) -> None:
        mix = on_cards(stored_strategy(1 - self.seat))(self.game.view())
        self.game.play(draw(mix, random.Random(f"{self.bots.seed} {len(self.game.moves)}")))

    def hand_over(self) -> None:
        if self.game.over:
            (self.review,) = judge(self.game, self.seat)

    @property
    def verdicts(self) -> Sequence[Verdict]:
        return self.review.verdicts if self.review else []

    # Drawing.

    def draw(self) -> None:
        game, seat = self.game, self.seat
        yours = game.state.hands[seat]
        if game.over:
            self.theirs.show(hand_line("The solver was dealt", game.deal[1 - seat]))
            self.yours.show(hand_line("You were dealt", game.deal[seat]))
        else:
            seen = game.state.hands[1 - seat] & {q.card for q in game.state.questions if q.hit}
            self.theirs.show(hand_line("The solver holds at least one", seen, hidden=True))
            self.yours.show(hand_line("You hold", yours))
        on_turn = not game.over and game.turn == seat
        cost = "A miss gives the solver the turn." if on_turn else "&nbsp;"
        self.prompt.show(f'<b>{self.headline()}</b><div class="pc-label">{cost}</div>')
        for card, button in self.buttons.items():
            open_ = card not in game.state.lacks[1 - seat]
            looks = "playable" if on_turn and open_ else "" if open_ or card in yours else "dim"
            note = self.note(card)
            spoken = f"Ask for {short_name(card)}" + (f" ({note})" if note else "")
            dress(button, Face(card, looks, spoken, enabled=on_turn and open_))
            self.notes[card].show(note or "&nbsp;")
        self.story.show(self.questions() if game.moves else "")
        self.say(self.outcome() if game.over else self.news())

    def headline(self) -> str:
        yours = self.game.turn == self.seat
        if self.game.over:
            return "You win the set" if yours else "The solver wins the set"
        return "Tap a card to ask for it" if yours else "The solver is asking…"

    def note(self, card: int) -> str:
        """What you know about a card."""
        now = self.game.state
        if card in now.hands[self.seat]:
            return "yours"
        if card in now.lacks[1 - self.seat]:
            return "not in play"
        if any(q.card == card and q.hit for q in now.questions):
            return "taken"
        return "it asked" if card in now.lacks[self.seat] else ""

    def news(self) -> str:
        if not self.game.moves:
            if self.game.turn != self.seat:
                return "The solver opens this time."
            return (
                "You open. Ask for a card that you lack, or troll with one of your own. "
                "The solver may not have it, since some cards can be in neither hand."
            )
        return last_move(self.game, self.seat)

    def outcome(self) -> str:
        cost = sum(verdict.cost for verdict in self.verdicts)
        price = f"{points(cost)} of winning chance" if cost > NEGLIGIBLE else "nothing"
        ended = ending(self.game, self.seat)
        return self.with_score(f"{self.news()} {ended} Your choices cost {price}.")

    def questions(self) -> str:
        """Each question so far and, once the duel is over, the truth about it."""
        verdicts = {verdict.number: verdict for verdict in self.verdicts}
        rows = []
        for number, (before, card) in enumerate(self.game.history(), 1):
            hit = card in before.hands[1 - before.turn]
            trolled = card in before.hands[before.turn]
            known = self.game.over or before.turn == self.seat
            result = "hit" if hit else "troll" if trolled and known else "miss"
            if taken := free_takes(self.game, number):
                result += f"; {listed(taken)} taken back free"
            cells = [self.game.names[before.turn], f"{short_name(card)} {result}"]
            if verdict := verdicts.get(number):
                words = judgement(verdict) if verdict.is_slip else "Nothing was better."
                cells.append(f"Your chance: {percent(verdict.chance or 0)}. {words}")
            elif self.game.over:
                view, _ = summarise(before.sight(before.turn))
                rate = stored_strategy(before.turn)(view).get(TROLL, 0)
                odds = f"trolls {percent(rate)} of the time" if rate else "never trolls"
                cells.append(f"{'A bluff!' if trolled else 'Honest.'} Here it {odds}.")
            rows.append(cells)
        header = ["Who", "Asked for", "Looking back"] if self.game.over else ["Who", "Asked for"]
        return table(header, rows)
