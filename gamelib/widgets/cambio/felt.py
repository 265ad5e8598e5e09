"""The picture of a Cambio table: opponents along the top, the piles, and the reader's hand."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from gamelib.cambio.engine.table import Phase
from gamelib.cambio.moves import Move, Place
from gamelib.cambio.view import Hand, View
from gamelib.kernel import cards
from gamelib.prose import several
from gamelib.widgets.cards.buttons import CardButtons, dress, felt
from gamelib.widgets.cards.pictures import (
    Face,
    card_html,
    labelled_html,
    looks_of,
    pile_face,
    plate_html,
    prompt_html,
)
from gamelib.widgets.cards.words import YOU
from gamelib.widgets.kit import Experiment, Panel, column, row, set_classes
from gamelib.widgets.kit.parts import Widget


@dataclass
class Scene:
    """One moment of a game, as the reader should see it."""

    view: View
    names: Sequence[str]
    hands: Sequence[Hand]
    face_up: Collection[int | None] = ()  # any other card that is shown is only remembered
    looks: Mapping[Place, str] = field(default_factory=dict)
    playable: Collection[Place] = ()
    ringed: bool = True  # whether every playable card is lit, or only those that `looks` lights
    moves: Collection[Move] = ()  # which of drawing, taking and discarding are open
    winners: Collection[int] = ()
    prompt: str = ""
    tone: str = ""  # the prompt's look


class Felt:
    """Draws a `Scene`, and reports taps on the hands and the piles."""

    def __init__(
        self,
        experiment: Experiment,
        tap: Callable[[Place], object],
        decide: Callable[[Move], object],
        buttons: Sequence[Widget] = (),
    ) -> None:
        self._experiment, self._tap = experiment, tap
        self.hands: list[CardButtons] = []
        self._plates: list[Panel] = []
        self._seats: list[Widget] = []
        self._add_seat()
        self._opponents = row(classes="cambio-opponents")
        self._on_discards = Move.discard()
        self.pile = experiment.button("", lambda: decide(Move.draw()))
        self.discards = experiment.button("", lambda: decide(self._on_discards))
        self._pile_label, self._discards_label = (Panel(classes="pc-label") for _ in range(2))
        self._drawn, self._prompt = Panel(), Panel(classes="pc-prompt")
        centre = row(
            column(self.pile, self._pile_label, classes="pc-spot"),
            self._drawn,
            column(self.discards, self._discards_label, classes="pc-spot"),
            classes="cambio-centre",
        )
        below = [self._prompt, row(*buttons, classes="pc-buttons")] if buttons else []
        self.widget = felt(
            self._opponents, centre, self._seats[YOU], *below, classes="cambio gl-quiet"
        )

    def show(self, scene: Scene) -> None:
        players = scene.view.players
        while len(self._seats) < players:
            self._add_seat()
        self._opponents.children = self._seats[1:players]
        crowd = ["is-crowd"] if players > 2 else []
        set_classes(self._opponents, "gl-row", "cambio-opponents", *crowd)
        for seat in range(players):
            self._show_seat(scene, seat)
        self._show_centre(scene)
        self._prompt.show(prompt_html(scene.prompt, scene.tone))

    def _add_seat(self) -> None:
        seat = len(self._seats)
        hand = CardButtons(self._experiment, lambda slot: self._tap((seat, slot)))
        self.hands.append(hand)
        self._plates.append(Panel())
        self._seats.append(column(self._plates[seat], hand.widget, classes="cambio-seat"))

    def _show_seat(self, scene: Scene, seat: int) -> None:
        view, hand = scene.view, scene.hands[seat]
        self.hands[seat].show(_face(scene, seat, slot) for slot in range(len(hand)))
        over = view.phase == Phase.OVER
        notes = [_points(view, hand)] if over or seat == YOU else []
        tags = ["Cambio!"] if seat == view.caller else []
        if seat in scene.winners:
            tags.append("Winner")
        turn = seat == view.table.turn and not over
        self._plates[seat].show(plate_html(scene.names[seat], *notes, tags=tags, turn=turn))

    def _show_centre(self, scene: Scene) -> None:
        view = scene.view
        self._on_discards = Move.take() if view.phase == Phase.TURN else Move.discard()
        thrown = len(view.discards)
        # Each discard lands at a different tilt from the last, which also restarts its animation.
        tilt = f"tilt{thrown % 2}" if thrown else ""
        piles = (
            (self.pile, Move.draw(), pile_face(None, view.pile_size, "Draw pile"), ""),
            (self.discards, self._on_discards, pile_face(view.top, thrown, "Discards"), tilt),
        )
        for button, move, face, look in piles:
            is_open = move in scene.moves
            looks = f"{face.looks} {look} {looks_of(playable=is_open)}"
            dress(button, face._replace(looks=looks, enabled=is_open))
        self._pile_label.show(f"Pile · {view.pile_size}")
        self._discards_label.show("Discards")
        if view.phase != Phase.DRAWN:
            drawn = labelled_html(card_html(None, "empty", "No card is drawn"), "Drawn")
        else:
            worth = "Drawn" if view.drawn is None else _points(view, (view.drawn,))
            drawn = labelled_html(card_html(view.drawn, "selected drawn"), worth)
        self._drawn.show(drawn)


def _face(scene: Scene, seat: int, slot: int) -> Face:
    card, playable = scene.hands[seat][slot], (seat, slot) in scene.playable
    looks = scene.looks.get((seat, slot), "")
    if playable and scene.ringed:
        looks += " playable"
    name = "unknown" if card is None else cards.name(card)
    if card is not None and card not in scene.face_up:
        looks += " remembered"
    if card is None and seat != YOU and seat in scene.view.seen_by(seat, slot):
        looks, name = f"{looks} seen", "known to its owner"
    owner = "Your" if seat == YOU else f"{scene.names[seat]}’s"
    return Face(card, looks, f"{owner} card {slot + 1}: {name}", playable)


def _points(view: View, hand: Hand) -> str:
    """Such as "7 points + 2 unknown"."""
    known = [view.rules.points(card) for card in hand if card is not None]
    unknown, total = len(hand) - len(known), several(sum(known), "point")
    if not unknown:
        return total
    return f"{total} + {unknown} unknown" if known else f"{unknown} unknown"
