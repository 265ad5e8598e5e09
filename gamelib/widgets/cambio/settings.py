"""Controls for who sits at a Cambio table, and under which house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from gamelib.cambio.game import Chooser
from gamelib.cambio.rules import MOST_PLAYERS, Rules
from gamelib.widgets.kit import Experiment, column, row, set_visible
from gamelib.widgets.kit.experiment import Action

LABELS = {
    "powers": "Cards have powers",
    "sticking": "Matching cards may be stuck",
    "high_faces": "Jack, queen and black king are 11, 12, 13",
    "draw_discards": "The top discard may be drawn",
    "caller_locked": "The caller’s cards are locked",
    "caller_wins_ties": "The caller wins ties",
    "penalty_cards": "A wrong stick costs two cards",
    "empty_hand_ends": "An empty hand ends the game",
    "reaction_priority": "You are fastest: first to stick, any number of tries",
}


class HouseRules:
    """A switch for each house rule. Lay out `.widget`."""

    def __init__(
        self, experiment: Experiment, rules: Rules | None = None, action: Action | None = None
    ) -> None:
        self.switches = {
            name: experiment.switch(
                LABELS[name], value == 2 if name == "penalty_cards" else value, action
            )
            for name, value in asdict(rules or Rules()).items()
        }
        self.widget = column(*self.switches.values(), classes="pc-switches")

    @property
    def rules(self) -> Rules:
        chosen = {name: switch.value for name, switch in self.switches.items()}
        chosen["penalty_cards"] = 2 if chosen["penalty_cards"] else 1
        return Rules(**chosen)


class Seating:
    """How many opponents there are, and the name of each one's strategy. Lay out `.widget`."""

    def __init__(
        self,
        experiment: Experiment,
        strategies: Mapping[str, Chooser],
        seated: Sequence[str],
        action: Action,
    ) -> None:
        def change() -> None:
            self._show()
            action()

        sizes = {str(size): size for size in range(1, MOST_PLAYERS)}
        self.size = experiment.menu("Opponents", sizes, len(seated), change)
        names = {name: name for name in strategies}
        self.menus = [
            experiment.menu(f"Opponent {n}", names, seated[min(n, len(seated)) - 1], change)
            for n in sizes.values()
        ]
        self.widget = row(self.size, *self.menus)
        self._show()

    @property
    def names(self) -> list[str]:
        return [menu.value for menu in self.menus[: self.size.value]]

    def _show(self) -> None:
        for position, menu in enumerate(self.menus):
            set_visible(menu, position < self.size.value)
