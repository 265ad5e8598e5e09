"""An adviser for a real game of Fish, whose hand and asks the reader enters."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from html import escape

from gamelib.fish.beliefs import Beliefs, exact
from gamelib.fish.ledger import Contradiction, entered
from gamelib.fish.moves import Asked, Event
from gamelib.fish.notation import read_entries, read_names, shown, write_entry
from gamelib.fish.sets import SET_NAMES, SET_SIZE, SETS, set_of
from gamelib.fish.view import View
from gamelib.kernel.cards import short_name
from gamelib.widgets.cards.pictures import felt_html
from gamelib.widgets.cards.words import YOU, to_you
from gamelib.widgets.fish.coach import Counsel
from gamelib.widgets.fish.felt import sorted_hand_html
from gamelib.widgets.fish.grid import Grids
from gamelib.widgets.fish.settings import HouseRules
from gamelib.widgets.fish.words import NAMES
from gamelib.widgets.kit import Experiment, Panel, fold, row, side_by_side
from gamelib.widgets.kit.parts import Widget

HAND = "2C 7C KC 6D 9D 10D AD QH JS"
ENTRIES = """Pike asks Cod for K♦: miss
Cod asks Eel for 4♣: hit
Cod asks Eel for 5♣: miss
Eel asks Tuna for 3♠: miss
Tuna asks Pike for 9♥: miss
Pike asks You for A♦: hit
Pike asks You for J♦: miss
"""
DOUBT = Fraction(1, 5)  # where trolling is allowed, the factor on the odds that an ask was one
HELP = """<p class="gl-muted">One entry a line, as above or as short as <i>pike cod qh no</i>.
For a declaration, list where the six cards really were, from low to high:
<i>Cod declares low clubs: You, You, Cod, Cod, Tuna, Tuna</i>. A miss that you leave out costs
only what it would have told you, but every hit must be here.</p>"""


class FishAdviser(Experiment):
    """The written record is the whole state: the menus and buttons only add lines to it."""

    def __init__(self, hand: str = HAND, entries: str = ENTRIES) -> None:
        super().__init__("An adviser for a real game")
        self.names: Sequence[str] = NAMES[:6]
        self.dealt = self.text("The cards that you were dealt", hand, as_typed=False)
        self.record = self.text("Every entry so far", entries, lines=8, as_typed=False)
        self.players = self.text(
            "The players, going round from you", ", ".join(self.names), self.rename, as_typed=False
        )
        self.house = HouseRules(self, action=self.resize)
        self.asker, self.target, self.card, self.declarer, self.group = (
            self.menu(label, {"": 0}, 0) for label in ("Who", "asks", "for", "Who", "declares")
        )
        self.holders = [self.menu("", {"": 0}, 0) for _ in range(SET_SIZE)]
        self.hit = self.button("Hit", partial(self.add_ask, hit=True), classes="gl-primary")
        self.miss = self.button("Miss", partial(self.add_ask, hit=False), classes="gl-primary")
        self.undo = self.button("Undo", self.take_back, spoken="Undo the last entry")
        self.declare = self.button("Enter the declaration", self.add_declaration)
        self.clear = self.button("Clear the entries", self.start_again)
        self.hand = Panel(classes="fish-entered")
        self.latest, self.advice, self.focus, self.grids = (Panel() for _ in range(4))
        self._read: tuple[object, ...] = ()  # the input that `view` was worked out from
        self._cleared, self._declaring = "", -1
        self.arrange(
            self.dealt,
            self.hand,
            self.latest,
            row(self.asker, self.target, self.card, classes="fish-menus"),
            row(self.hit, self.miss, self.undo),
            fold(
                "Someone declared a set",
                row(self.declarer, self.group),
                row(*self.holders, classes="fish-menus"),
                row(self.declare),
            ),
            fold("Edit or paste the entries", self.record, Panel(HELP), row(self.clear)),
            fold("Players and house rules", self.players, self.house.widget),
            below=[side_by_side(self.advice, self.focus), self.grids],
        )

    # Writing.

    @property
    def lines(self) -> list[str]:
        return [line for line in self.record.value.splitlines() if line.strip()]

    def add_ask(self, *, hit: bool) -> None:
        self._add(Asked(self.asker.value, self.target.value, self.card.value, hit))

    def add_declaration(self) -> None:
        self._add(shown(self.declarer.value, self.group.value, [m.value for m in self.holders]))

    def take_back(self) -> None:
        self._write(self.lines[:-1] if self.lines else self._cleared.splitlines())
        self._cleared = ""

    def start_again(self) -> None:
        self._cleared, self.record.value = self.record.value or self._cleared, ""

    def rename(self) -> None:
        """Keep the entries in step with the players' names."""
        names = read_names(self.players.value, self.house.rules.players)
        with suppress(ValueError, IndexError):  # then `refresh` says which entry no longer reads
            entries = read_entries(self.record.value, self.names)
            self._write([write_entry(entry, names) for entry in entries])
        self.names = names

    def resize(self) -> None:
        players = self.house.rules.players
        if players != len(self.names):
            spare = [name for name in NAMES if name not in self.names]
            self.players.value = ", ".join([*self.names, *spare][:players])
            self.rename()

    def _add(self, entry: Event) -> None:
        self._write([*self.lines, write_entry(entry, self.names)])

    def _write(self, lines: Sequence[str]) -> None:
        self.record.value = "".join(f"{line}\n" for line in lines)

    # Reading.

    def refresh(self) -> None:
        given = (self.dealt.value, self.record.value, self.players.value, self.house.rules)
        if given != self._read:
            self._read = ()
            self._think()
            self._read = given
        self._fill_menus()

    def _think(self) -> None:
        # Nothing may be left on show from before, if the input turns out to be wrong.
        self._show_entries()
        for panel in (self.hand, self.advice, self.focus, self.grids):
            panel.show()
        for button in (self.hit, self.miss, self.declare):
            button.disabled = True
        rules = self.house.rules
        names = read_names(self.players.value, rules.players)
        entries = read_entries(self.record.value, names)
        try:
            self.view: View = entered(self.dealt.value, entries, YOU, rules, names)
        except Contradiction as clash:
            self._show_entries(clash)
            raise ValueError(to_you(str(clash))) from clash
        view = self.view
        self.hand.show(felt_html(sorted_hand_html(view.hand)) if view.hand else "")
        if not view.sets:
            self.say("Every set has been declared, so the game is over.")
            return
        self.beliefs: Beliefs[Fraction] = exact(view, DOUBT)
        self.counsel = counsel = Counsel(view, self.beliefs, names)
        ask = counsel.options[0].ask if counsel.options else None
        lead, grids = set_of(ask.card) if ask else view.sets[0], Grids(self.beliefs, names)
        self.advice.show(counsel.table())
        self.focus.show(grids.one(lead))
        self.grids.show(grids.many(which for which in view.sets if which != lead))
        when = "On your turn: " if ask and view.turn != YOU else ""
        self.say(when + counsel.sentence)
        for button in (self.hit, self.miss, self.declare):
            button.disabled = False
        self._declaring = -1
        _offer(self.asker, {name: seat for seat, name in enumerate(names)}, view.turn)

    def _show_entries(self, clash: Contradiction | None = None) -> None:
        """The last few entries, or those that clash."""
        lines = self.lines
        marks = dict.fromkeys(range(len(lines))[-3:], "")
        if clash:
            marks = dict.fromkeys(clash.suspects, "is-suspect") | {clash.entry: "is-wrong"}
        items = "".join(
            f'<li value="{index + 1}" class="{mark}">{escape(lines[index][:100])}</li>'
            for index, mark in marks.items()
        )
        self.latest.show(f'<ol class="fish-entries">{items}</ol>' if items else "")

    def _fill_menus(self) -> None:
        view = self.view
        if not view.sets:
            return
        seats = {name: seat for seat, name in enumerate(self.names)}
        rivals = {name: seat for name, seat in seats.items() if (seat - self.asker.value) % 2}
        _offer(self.target, rivals)
        _offer(self.card, {short_name(card): card for card in self.beliefs.chances})
        _offer(self.declarer, seats)
        _offer(self.group, {SET_NAMES[which]: which for which in view.sets})
        if self._declaring != self.group.value:  # start each card at its likeliest holder
            self._declaring = self.group.value
            for menu, card in zip(self.holders, SETS[self.group.value], strict=True):
                chances = self.beliefs[card]
                menu.description = f"{short_name(card)} was with"
                _offer(menu, seats, chances.index(max(chances)))


def _offer(menu: Widget, options: dict[str, int], value: int | None = None) -> None:
    """Change a menu's options, keeping its choice where that is still on offer."""
    value = menu.value if value is None else value
    menu.options = list(options.items())
    menu.value = value if value in options.values() else next(iter(options.values()))
