"""Forms that make an entry from a few taps. They start blank, so that no guess is recorded."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from gamelib.fish.moves import Asked, Declared
from gamelib.fish.notation import misdeclared
from gamelib.fish.sets import SET_NAMES, SET_SIZE, SETS
from gamelib.kernel.cards import short_name
from gamelib.widgets.cards.pictures import note_html
from gamelib.widgets.fish.words import SET_SIGNS
from gamelib.widgets.kit import Experiment, Panel, column, set_visible
from gamelib.widgets.kit.parts import Widget

NO_SET = {"Choose a set": -1}


class AskForm:
    """Who asks whom for what. Lay out `.widget`."""

    def __init__(self, experiment: Experiment) -> None:
        self.asker = _choice(experiment, "Who asks?")
        self.target = _choice(experiment, "Whom?")
        self.group = _choice(experiment, "For which card? Its set, and then the card")
        self.card = _choice(experiment, "Card")
        self.group.add_class("fish-pick-set")
        self.card.add_class("fish-pick-card")
        self.widget = column(self.asker, self.target, self.group, self.card, classes="fish-form")

    def start_with(self, names: Sequence[str], turn: int) -> None:
        _offer(self.asker, _seats(names, range(len(names))))
        self.asker.value = turn

    def show(self, names: Sequence[str], cards: int) -> None:
        _offer(self.asker, _seats(names, range(len(names))), otherwise=0)
        _offer(self.target, _seats(names, range(1 - self.asker.value % 2, len(names), 2)))
        # Declared sets stay on offer, so that each set is always under the same thumb.
        signs = SET_SIGNS[: cards // SET_SIZE]
        _offer(self.group, {" ".join(sign): n for n, sign in enumerate(signs)}, otherwise=0)
        _offer(self.card, {short_name(card): card for card in SETS[self.group.value]})

    def take(self, *, hit: bool) -> Asked:
        """The ask, which leaves the form blank for the next."""
        target = _chosen(self.target, "First tap the player who was asked.")
        card = _chosen(self.card, "First tap the card that was asked for.")
        self.clear()
        return Asked(self.asker.value, target, card, hit)

    def clear(self) -> None:
        self.target.value = self.card.value = None


class DeclarationForm:
    """What was claimed and, if that was wrong, what was true. Lay out `.widget`."""

    def __init__(self, experiment: Experiment, enter: Callable[[], object]) -> None:
        self.declarer = _choice(experiment, "Who declares?")
        self.group = experiment.unkept(
            experiment.menu("Which set?", NO_SET, -1, self._forget_cards)
        )
        self.claimed = [_choice(experiment, "") for _ in range(SET_SIZE)]
        self.right = _choice(experiment, "Was that right?")
        self.holders = [_choice(experiment, "") for _ in range(SET_SIZE)]
        self.enter = experiment.button("Enter the declaration", enter, classes="gl-primary")
        said = Panel("Who was said to have each card?")
        true = Panel("Who really had each card?", note_html("The claim above may be left blank."))
        self._truth = column(true, *self.holders, classes="fish-places")
        claim = column(said, *self.claimed, classes="fish-places")
        self._details = column(claim, self.right, self._truth, self.enter)
        self.widget = column(self.declarer, self.group, self._details, classes="fish-form")

    def show(self, names: Sequence[str], sets: Sequence[int]) -> None:
        everyone = range(len(names))
        _offer(self.declarer, _seats(names, everyone))
        _offer(self.group, NO_SET | {SET_NAMES[which]: which for which in sets}, otherwise=-1)
        _offer(self.right, {"Right": True, "Wrong": False})
        seat, which = self.declarer.value, self.group.value
        begun = seat is not None and which in sets
        set_visible(self._details, begun)
        set_visible(self._truth, self.right.value is False)
        if begun:
            for said, true, card in zip(self.claimed, self.holders, SETS[which], strict=True):
                said.description = true.description = short_name(card)
                _offer(said, _seats(names, everyone[seat % 2 :: 2]))
                _offer(true, _seats(names, everyone))

    def take(self) -> Declared:
        """The declaration, which leaves the form blank for the next."""
        seat, which = _chosen(self.declarer, "First tap who declared."), self.group.value
        if _chosen(self.right, "Say whether the declaration was right or wrong."):
            entry = Declared(seat, which, _six(self.claimed, "was said to have"))
        elif all(choice.value is None for choice in self.claimed):
            entry = misdeclared(seat, which, _six(self.holders, "really had"))
        else:
            claimed = _six(self.claimed, "was said to have")
            entry = Declared(seat, which, _six(self.holders, "really had"), claimed)
            if entry.right:
                raise ValueError("Every card is where it was said to be, so that would be right.")
        self.clear()
        return entry

    def clear(self) -> None:
        self.declarer.value, self.group.index = None, 0
        self._forget_cards()

    def _forget_cards(self) -> None:
        for choice in (*self.claimed, self.right, *self.holders):
            choice.value = None


def _choice(experiment: Experiment, label: str) -> Widget:
    return experiment.unkept(experiment.choice(label, {}, None))


def _seats(names: Sequence[str], seats: Iterable[int]) -> dict[str, int]:
    return {names[seat]: seat for seat in seats}


def _offer(control: Widget, options: Mapping[str, object], otherwise: object = None) -> None:
    """Change a control's options, keeping its choice where that is still on offer."""
    if tuple(control.options) != tuple(options.items()):
        value = control.value
        control.options = tuple(options.items())
        control.value = value if value in options.values() else otherwise


def _chosen(control: Widget, reminder: str) -> Any:
    if control.value is None:
        raise ValueError(reminder)
    return control.value


def _six(choices: Sequence[Widget], verb: str) -> list[int]:
    return [_chosen(choice, f"Say who {verb} {choice.description}.") for choice in choices]
