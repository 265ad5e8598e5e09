"""The six-card duel against the equilibrium, with its bluffs and your slips shown afterwards."""

import json
from collections.abc import Iterable, Iterator
from functools import partial

from gamelib.fish.duel import TROLL, Duel
from gamelib.fish.duel.full import on_cards, summarise
from gamelib.fish.duel.game import NEGLIGIBLE, Decision, DuelGame
from gamelib.fish.duel.studies import stored_strategy
from gamelib.kernel.cards import short_name
from gamelib.prose import listed, percent, points
from gamelib.widgets.cards.buttons import dress, felt
from gamelib.widgets.cards.pictures import Face, hand_html
from gamelib.widgets.kit import (
    Download,
    Experiment,
    Panel,
    column,
    fold,
    read_json,
    row,
    set_visible,
    table,
)

YOU, SOLVER = "You", "Solver"


class PlayTheDuel(Experiment):
    """You and the solver take turns to open. It sees only what a player in its seat would."""

    def __init__(self, seed: int | None = 16) -> None:
        super().__init__("Duel with the solver")
        self.game = DuelGame(seed=seed, names=(YOU, SOLVER))
        self.decisions: list[Decision] = []
        self.wins: list[bool] = []
        self.theirs, self.yours, self.prompt, self.story = Panel(), Panel(), Panel(), Panel()
        self.buttons = {card: self.button("", partial(self.ask, card)) for card in self.game.cards}
        self.notes = {card: Panel(classes="pc-label") for card in self.game.cards}
        spots = [column(self.buttons[c], self.notes[c], classes="pc-spot") for c in self.buttons]
        self.again = self.button("Deal again", self.deal, classes="gl-primary")
        self.saved = Download()
        files = row(self.saved, self.upload("Load", self.load, ".json"))
        self.arrange(
            felt(
                self.theirs,
                self.prompt,
                row(*spots, classes="duel-set"),
                self.yours,
                classes="duel-felt",
            ),
            row(self.again),
            below=[self.story, fold("Save or load a duel", files)],
        )

    @property
    def seat(self) -> int:
        return self.game.names.index(YOU)

    def ask(self, card: int) -> None:
        if self.game.turn == self.seat:
            self.game.play(card)
            self.carry_on()

    def deal(self) -> None:
        self.game = DuelGame(names=self.game.names[::-1])
        self.carry_on()

    def load(self, name: str, content: bytes) -> None:
        game = DuelGame.replay(read_json(name, content))
        if game.rules != Duel() or set(game.names) != {YOU, SOLVER}:
            raise ValueError(f"{name} is not a duel that was played at this table.")
        seat = game.names.index(SOLVER)
        for before, card in game.history():
            if (
                before.turn == seat
                and not on_cards(stored_strategy(seat))(before.sight(seat))[card]
            ):
                raise ValueError(f"{name} has a move that the solver never makes.")
        self.game = game
        self.carry_on(counted=False)

    def carry_on(self, counted: bool = True) -> None:
        """Review a finished duel, or let the solver ask if it is on turn."""
        self.stop()
        if self.game.over:
            self.review(counted)
        elif self.game.turn != self.seat:
            self.run(self.solver_turn(), pause=0.9)

    def solver_turn(self) -> Iterator[None]:
        strategy = on_cards(stored_strategy(1 - self.seat))
        while not self.game.over and self.game.turn != self.seat:
            self.game.play(self.game.choose(strategy))
            if self.game.over:
                self.review()
            self.refresh()
            yield None

    def review(self, counted: bool = True) -> None:
        self.decisions = self.game.review(self.seat, stored_strategy(1 - self.seat))
        if counted:
            self.wins.append(self.game.turn == self.seat)

    @property
    def cost(self) -> float:
        return float(sum(decision.cost for decision in self.decisions))

    def refresh(self) -> None:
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
        self.prompt.show(f"<b>{self.headline()}</b>")
        for card, button in self.buttons.items():
            open_ = card not in game.state.lacks[1 - seat]
            looks = "playable" if on_turn and open_ else "" if open_ or card in yours else "dim"
            note = self.note(card)
            spoken = f"Ask for {short_name(card)}" + f" ({note})" * bool(note)
            dress(button, Face(card, looks, spoken, enabled=on_turn and open_))
            self.notes[card].show(note or "&nbsp;")
        set_visible(self.again, game.over)
        self.story.show(self.questions() if game.moves else "")
        self.saved.offer("Save", "duel.json", json.dumps(game.record()))
        self.say(self.verdict() if game.over else self.news())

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
            return "ruled out"
        if any(q.card == card and q.hit for q in now.questions):
            return "taken"
        return "it asked" if card in now.lacks[self.seat] else ""

    def news(self) -> str:
        if not self.game.moves:
            if self.game.turn != self.seat:
                return "The solver opens this time."
            return "You open. Ask for a card that you lack, or troll with one of your own."
        before, card = self.game.history()[-1]
        who = "You ask" if before.turn == self.seat else "The solver asks"
        if before.turn == self.game.turn:
            return f"{who} for {short_name(card)}: a hit."
        retaken = [
            short_name(q.card) for q in self.game.state.questions[len(before.questions) + 1 :]
        ]
        taker = "You take" if self.game.turn == self.seat else "The solver takes"
        free = f" {taker} {listed(retaken)} for free." if retaken else ""
        return f"{who} for {short_name(card)}: a miss.{free}"

    def verdict(self) -> str:
        cost = f"cost {points(self.cost)} of winning chance" if self.cost > NEGLIGIBLE else ""
        return (
            f"{self.headline()}. Your choices {cost or 'cost nothing'}. "
            f"You have won {sum(self.wins)} of {len(self.wins)}."
        )

    def questions(self) -> str:
        """Each question so far and, once the duel is over, the truth about it."""
        decisions = {decision.number: decision for decision in self.decisions}
        rows = []
        for number, (before, card) in enumerate(self.game.history()):
            hit = card in before.hands[1 - before.turn]
            trolled = card in before.hands[before.turn]
            known = self.game.over or before.turn == self.seat
            result = "hit" if hit else "troll" if trolled and known else "miss"
            cells = [self.game.names[before.turn], f"{short_name(card)} {result}"]
            if self.game.over and before.turn == self.seat:
                cells.append(judgement(decisions[number]))
            elif self.game.over:
                view, _ = summarise(before.sight(before.turn))
                rate = stored_strategy(before.turn)(view).get(TROLL, 0)
                odds = f"trolls {percent(rate)} of the time" if rate else "never trolls"
                cells.append(f"{'A bluff!' if trolled else 'Honest.'} Here it {odds}.")
            rows.append(cells)
        return table(["Who", "Asked for", *["Looking back"] * self.game.over], rows)


def hand_line(label: str, cards: Iterable[int], hidden: bool = False) -> str:
    shown = hand_html([*[None] * hidden, *sorted(cards)], "small")
    return f'<div class="duel-hand"><span class="pc-label">{label}</span>{shown}</div>'


def judgement(decision: Decision) -> str:
    chance = f"Your chance: {percent(decision.chances[decision.card])}."
    if decision.cost <= NEGLIGIBLE:
        return f"{chance} Nothing was better."
    better = listed(map(short_name, decision.best), "or")
    return f"{chance} {better} was {points(decision.cost)} better."
