"""Controls for who sits at a Cambio table, and under which house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from gamelib.cambio.rules import MOST_PLAYERS, Rules
from gamelib.widgets.cards.settings import RuleSwitches
from gamelib.widgets.kit import Experiment, row, set_visible
from gamelib.widgets.kit.experiment import Action

OPPONENTS = {str(size): size for size in range(1, MOST_PLAYERS)}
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


class HouseRules(RuleSwitches):
    """A switch for each house rule. Lay out `.widget`."""

    def __init__(
        self, experiment: Experiment, rules: Rules | None = None, action: Action | None = None
    ) -> None:
        super().__init__(experiment, LABELS, _as_switches(rules or Rules()), action)

    @property
    def rules(self) -> Rules:
        chosen = self.chosen
        return Rules(penalty_cards=2 if chosen.pop("penalty_cards") else 1, **chosen)

    def show(self, rules: Rules) -> None:
        self.set_switches(_as_switches(rules))


def _as_switches(rules: Rules) -> dict[str, bool]:
    return asdict(rules) | {"penalty_cards": rules.penalty_cards == 2}


class Seating:
    """How many opponents there are, and the name of each one's strategy. Lay out `.widget`."""

    def __init__(
        self,
        experiment: Experiment,
        options: Mapping[str, str],
        seated: Sequence[str],
        action: Action,
    ) -> None:
        self.size = experiment.menu("Opponents", OPPONENTS, len(seated), action)
        self.menus = [
            experiment.menu(f"Opponent {n}", options, seated[min(n, len(seated)) - 1], action)
            for n in OPPONENTS.values()
        ]
        self.widget = row(self.size, *self.menus)

    @property
    def names(self) -> list[str]:
        return [menu.value for menu in self.menus[: self.size.value]]

    def show(self, names: Sequence[str]) -> None:
        self.size.value = len(names)
        for menu, name in zip(self.menus, names, strict=False):
            menu.value = name

    def hide_empty_seats(self) -> None:
        for position, menu in enumerate(self.menus):
            set_visible(menu, position < self.size.value)
