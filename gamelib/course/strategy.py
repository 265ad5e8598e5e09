"""An answer that is an equilibrium mix: any equilibrium counts, and the game explains a miss."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Self

from gamelib import prose
from gamelib.course.answers import (
    ONE_NUMBER,
    Answer,
    Verdict,
    figures_needed,
    listed_slip,
    slip,
    too_rough,
)
from gamelib.course.typed import Typed, all_mean, read_one, read_several
from gamelib.matrix import Game
from gamelib.matrix.results import quoted


@dataclass(frozen=True)
class Strategy(Answer):
    """A player's mix in any equilibrium of a game, or their chance of one `action` in it."""

    payoffs: list[list[list[str]]]
    players: list[str]
    actions: list[list[str]]
    player: int
    action: int | None
    mixed: bool
    mistakes: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, game: Game, player: int, action: int | None = None, *, mixed: bool = False) -> Self:
        """With `mixed`, the question is about an equilibrium in which this player mixes."""
        payoffs = [[list(map(str, row)) for row in table] for table in game.payoffs]
        return cls(
            payoffs, list(game.players), list(map(list, game.actions)), player, action, mixed
        )

    @property
    def game(self) -> Game:
        return Game(*self.payoffs, players=self.players, actions=self.actions)

    @property
    def hint(self) -> str:
        if self.action is None:
            actions = prose.listed(map(quoted, self.actions[self.player]))
            return f"the chances of {actions}, {self.precision}"
        return f"{ONE_NUMBER}, {self.precision}"

    @property
    def model(self) -> str:
        return ", ".join(map(str, self._asked(self._mixes(self.game, self.player)[0])))

    def tightened(self, figures: int, mistakes: Mapping[str, str]) -> "Strategy":
        """One chance must also be told from the other player's, and from one minus itself."""
        figures = max(figures, self.figures)
        if self.action is None:
            return replace(self, figures=figures)
        game, mistakes = self.game, {**self.mistakes, **mistakes}
        own, theirs = (
            {chance for mix in self._mixes(game, player) for chance in self._asked(mix)}
            for player in (self.player, 1 - self.player)
        )
        usual = (theirs | {1 - chance for chance in own}) - own
        for chance in own:
            figures = figures_needed(chance, [*usual, *map(Fraction, mistakes)], figures)
        return replace(self, figures=figures, mistakes=mistakes)

    def check(self, text: str) -> Verdict:
        game, rival, figures = self.game, 1 - self.player, self.figures
        typed = self._read(text)
        mixes = self._mixes(game, self.player)
        if any(all_mean(typed, self._asked(mix), figures) for mix in mixes):
            return Verdict(True)
        if reason := listed_slip(typed[0], self.mistakes, figures):
            return Verdict(False, reason)
        if any(not 0 <= chance.value <= 1 for chance in typed):
            return Verdict(
                False, "A chance lies between 0 and 1. For a percentage, add the % sign."
            )
        total = sum(chance.value for chance in typed)
        if self.action is None and (not total or abs(total - 1) > sum(c.unit for c in typed) / 2):
            return Verdict(False, f"The chances must add up to 1, not {prose.decimal(total)}.")
        if self._is_in_equilibrium(game, typed):
            if self.mixed and all(chance.value in (0, 1) for chance in typed):
                return Verdict(False, "That is an equilibrium, but find the one with a mix.")
            return Verdict(True)
        if any(all_mean(typed, self._asked(mix), figures) for mix in self._mixes(game, rival)):
            return Verdict(
                False, f"That is the other player's probability: {self.players[rival]}'s."
            )
        if any(all(map(Typed.rounds, typed, self._asked(mix))) for mix in mixes):
            return Verdict(False, too_rough(figures))
        if (mix := self._whole(typed)) is None:
            return Verdict(False, slip(typed[0], self._asked(mixes[0])[0], figures))
        replies = prose.listed(map(quoted, game.best_responses(rival, mix)), "or")
        return Verdict(
            False, f"Against that mix, {self.players[rival]} would always play {replies}."
        )

    def _read(self, text: str) -> list[Typed]:
        if self.action is not None:
            return [read_one(text)]
        names = [name.casefold() for name in self.actions[self.player]]
        if (name := text.strip().casefold()) in names:
            text = ", ".join(str(int(other == name)) for other in names)
        return read_several(text, len(names))

    def _mixes(self, game: Game, player: int) -> list[Sequence[Fraction]]:
        mixes = [equilibrium.strategies[player] for equilibrium in game.equilibria()]
        return [mix for mix in mixes if not (self.mixed and 1 in mix)]

    def _asked(self, mix: Sequence[Fraction]) -> Sequence[Fraction]:
        return mix if self.action is None else mix[self.action : self.action + 1]

    def _whole(self, typed: list[Typed]) -> list[Fraction] | None:
        """The mix that the typed numbers fix, if they fix one."""
        chances = [chance.value for chance in typed]
        if self.action is None:
            return [chance / sum(chances) for chance in chances]
        if len(self.actions[self.player]) == 2:
            return [chances[0] if i == self.action else 1 - chances[0] for i in (0, 1)]
        return None

    def _is_in_equilibrium(self, game: Game, typed: list[Typed]) -> bool:
        if (mix := self._whole(typed)) is None:
            blends = (continuum.strategies[self.player] for continuum in game.continua())
            ranges = ([self._asked(corner)[0] for corner in blend] for blend in blends)
            return any(min(ends) <= typed[0].value <= max(ends) for ends in ranges)
        # A mix in any equilibrium is in one with an extreme mix of the other player's.
        replies = (eq.strategies[1 - self.player] for eq in game.equilibria())
        pairs = ((reply, mix) if self.player else (mix, reply) for reply in replies)
        return any(game.is_equilibrium(*pair) for pair in pairs)
