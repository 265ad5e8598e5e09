"""Two opponents, one set, and the right to ask for a card that you hold yourself."""

from gamelib.fish.duel.habits import RULE_OF_THUMB, Habit
from gamelib.fish.duel.reduced import ASK, BACK, TROLL, View
from gamelib.fish.duel.rules import Duel

__all__ = ["ASK", "BACK", "RULE_OF_THUMB", "TROLL", "Duel", "Habit", "View"]
