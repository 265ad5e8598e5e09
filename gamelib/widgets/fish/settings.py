"""Controls for the house rules of Fish."""

from dataclasses import asdict

from gamelib.fish.rules import Rules
from gamelib.widgets.cards.settings import RuleSwitches
from gamelib.widgets.kit import Experiment, column
from gamelib.widgets.kit.experiment import Action

TABLES = {
    "Six players, 54 cards": (6, 54),
    "Six players, 48 cards: no 8s or jokers": (6, 48),
    "Eight players, 48 cards": (8, 48),
}
LABELS = {
    "trolling": "Trolling: you may ask for a card that you hold",
    "declare_on_turn_only": "You may declare only on your own turn",
    "misplaced_is_void": "A set that the team held but misplaced is void",
}


class HouseRules(RuleSwitches):
    """A control for each house rule. Lay out `.widget`."""

    def __init__(
        self, experiment: Experiment, rules: Rules | None = None, action: Action | None = None
    ) -> None:
        rules = rules or Rules()
        self.table = experiment.menu("Table", TABLES, (rules.players, rules.cards), action)
        super().__init__(experiment, LABELS, asdict(rules), action)
        self.widget = column(self.table, self.widget)

    @property
    def rules(self) -> Rules:
        players, cards = self.table.value
        return Rules(players=players, cards=cards, **self.chosen)

    def show(self, rules: Rules) -> None:
        self.table.value = rules.players, rules.cards
        self.set_switches(asdict(rules))
