"""Switches for a card game's house rules."""

from collections.abc import Mapping

from gamelib.widgets.kit import Experiment, column
from gamelib.widgets.kit.experiment import Action


class RuleSwitches:
    """A switch for each rule in `labels`, set at first as in `rules`. Lay out `.widget`."""

    def __init__(
        self,
        experiment: Experiment,
        labels: Mapping[str, str],
        rules: Mapping[str, bool],
        action: Action | None,
    ) -> None:
        self.switches = {
            name: experiment.switch(label, rules[name], action) for name, label in labels.items()
        }
        self.widget = column(*self.switches.values(), classes="pc-switches")

    @property
    def chosen(self) -> dict[str, bool]:
        return {name: switch.value for name, switch in self.switches.items()}

    def set_switches(self, rules: Mapping[str, bool]) -> None:
        for name, switch in self.switches.items():
            switch.value = rules[name]
