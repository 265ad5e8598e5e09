"""The reader's half of the Fish table: their hand, the open set, a prompt, and what they can do."""

from collections.abc import Callable, Iterator
from functools import partial

from gamelib.fish.engine.table import in_stalemate
from gamelib.fish.moves import Ask, Asked, Declare, Move, Pass
from gamelib.fish.narration import describe
from gamelib.fish.rules import MOST_PLAYERS
from gamelib.fish.sets import SET_NAMES, SETS, set_of
from gamelib.kernel import cards
from gamelib.widgets.cards.buttons import style
from gamelib.widgets.cards.pictures import Face, looks_of
from gamelib.widgets.cards.words import YOU
from gamelib.widgets.fish.coach import chance_text
from gamelib.widgets.fish.felt import Hand, Tray
from gamelib.widgets.fish_table.sitting import Sitting
from gamelib.widgets.kit import Experiment, Panel, set_visible

Tap = Callable[[Sitting], None]


class Controls:
    """Draws a `Sitting`. A tap gives `act` what it would do to the sitting."""

    def __init__(self, experiment: Experiment, act: Callable[[Tap], object]) -> None:
        self.hand = Hand(experiment, lambda which: act(partial(Sitting.open, which=which)))
        self.tray = Tray(experiment, lambda index: act(partial(Sitting.tap, index=index)))
        self.prompt = Panel(classes="pc-prompt")
        self.seats = {
            seat: experiment.button("", partial(act, partial(Sitting.address, seat=seat)))
            for seat in range(1, MOST_PLAYERS)
        }
        # One button both begins a declaration and makes it, so that the keyboard keeps its place.
        self.declare = experiment.button("Declare", partial(act, Sitting.declare))
        self.cancel = experiment.button("Not yet", partial(act, Sitting.stop_declaring))

    def show(self, sitting: Sitting, advice: Move | None, *, with_chances: bool) -> None:
        declaring = sitting.claims is not None
        last = sitting.view.history[-1] if sitting.view.history else None
        new = last.card if isinstance(last, Asked) and last.hit else None
        self.hand.show(sitting.view.hand, dict(_set_looks(sitting, advice)), new)
        if not sitting.game.over:
            self.tray.show(_spot(sitting, index, advice) for index in range(len(self.tray.buttons)))
        for widget in (self.hand.widget, self.tray.widget):
            set_visible(widget, not sitting.game.over)
        self._show_seats(sitting, advice, with_chances)
        set_visible(self.declare, sitting.may_declare)
        self.declare.description = (
            f"Declare the {SET_NAMES[sitting.open_set]}" if declaring else "Declare"
        )
        ready = None not in sitting.claims if sitting.claims else bool(sitting.ready_sets())
        advised = isinstance(advice, Declare)
        style(self.declare, primary=ready, advised=advised, home=declaring or ready)
        set_visible(self.cancel, declaring and not sitting.forced)

    def _show_seats(self, sitting: Sitting, advice: Move | None, with_chances: bool) -> None:
        # These stay enabled before a card is picked, so that the keyboard keeps its place.
        view, card, names = sitting.view, sitting.card, sitting.game.names
        choices = view.opponents if view.hand else view.teammates
        for seat, button in self.seats.items():
            is_open = sitting.waiting and sitting.claims is None and seat in choices
            set_visible(button, is_open and view.sizes[seat] > 0)
            if is_open:
                move = Pass(seat) if card is None or not view.hand else Ask(seat, card)
                label = spoken = f"{'Ask' if view.hand else 'Over to'} {names[seat]}"
                if isinstance(move, Ask):
                    if with_chances:
                        label += f" {chance_text(sitting.beliefs, move)}"
                    spoken = f"{label} for the {cards.name(move.card)}"
                button.description, button.tooltip = label, spoken
                ready = card is not None or not view.hand
                style(button, primary=ready, advised=move == advice, home=ready)


def prompt(sitting: Sitting, advice: Move | None) -> str:
    """What the reader may do now, if the game is waiting for them or they are declaring."""
    view, group = sitting.view, SET_NAMES[sitting.open_set]
    if sitting.claims is not None:
        if None in sitting.claims:
            words = "Tap a card to say who has it. One mistake loses the set."
        elif sitting.open_set in sitting.ready_sets():
            words = f"You know where all six {group} are."
        else:
            return "Tap a card to change its holder. One mistake loses the set."
        return f"{_compulsion(sitting)} {words}".strip()
    if advice and sitting.card is None:
        return f"Your turn. The coach: {describe(advice, sitting.game.names)}."
    if sitting.card in view.hand:
        return "You hold that card, so this is a troll: it must miss, and they get the turn."
    if sitting.card is not None and view.hand:
        return f"Who has the {cards.name(sitting.card)}? If you miss, they get the turn."
    if ready := sitting.ready_sets():
        return f"You know where all the {SET_NAMES[ready[0]]} are. Declare them!"
    if not view.hand:
        return "You have no cards. Hand the turn to a teammate."
    return "Your turn. Tap a glowing card to ask for, or open another set in your hand."


def _compulsion(sitting: Sitting) -> str:
    view = sitting.view
    if not sitting.forced:
        return ""
    if not any(view.sizes[seat] for seat in view.opponents):
        return "They have no cards left, so you must declare."
    cause = "It is a stalemate" if in_stalemate(view.table) else "You have nothing to ask for"
    return f"{cause}, so you must declare."


def _set_looks(sitting: Sitting, advice: Move | None) -> Iterator[tuple[int, str]]:
    """Any set may be declared, but only one that the reader holds part of may be asked in."""
    view, ready = sitting.view, sitting.ready_sets()
    advised = advice.set if isinstance(advice, Declare) else None
    if isinstance(advice, Ask):
        advised = set_of(advice.card)
    for which in sitting.held_sets if sitting.claims is None and view.hand else view.sets:
        there_to_take = any(sitting.holder(card) in view.opponents for card in SETS[which])
        promising = which in ready or (there_to_take and which in sitting.held_sets)
        is_open = which == sitting.open_set
        yield which, looks_of(open=is_open, advised=which == advised, promising=promising)


def _spot(sitting: Sitting, index: int, advice: Move | None) -> tuple[Face, str, int | None]:
    card, names = SETS[sitting.open_set][index], sitting.game.names
    mine, name = card in sitting.view.hand, cards.name(card)
    if sitting.claims is not None:
        seat = sitting.claims[index]
        word, looks = ("who?", "playable") if seat is None else (names[seat], "")
        return Face(card, looks, f"{name}, holder: {word}", not mine), word, seat
    seat, is_open = sitting.holder(card), sitting.waiting and bool(sitting.view.hand)
    advised = isinstance(advice, Ask) and advice.card == card
    looks = looks_of(dim=mine, playable=is_open and not mine, advised=advised)
    where = "" if seat is None else ", yours" if seat == YOU else f", with {names[seat]}"
    spoken = name + where
    if card == sitting.card:
        looks, spoken = "selected", f"{spoken}, picked"
    return Face(card, looks, spoken, is_open), "?" if seat is None else names[seat], seat
