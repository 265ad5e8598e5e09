"""A game in strategic form."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial, reduce
from itertools import product
from math import prod
from operator import getitem, neg, sub
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamelib.matrix import checks
from gamelib.matrix.numbers import Number, dot, exact, substitute, tidy
from gamelib.matrix.results import Continuum, Dominated, Equilibria, Equilibrium, Names
from gamelib.matrix.solvers import dominance, equilibria, minimax
from gamelib.matrix.table import Table
from gamelib.matrix.typeset import Form, Listing, Numbers, Shown

if TYPE_CHECKING:
    from gamelib.matrix.steps.derivation import Derivation
    from gamelib.matrix.symbolic.regimes import Regimes


class Game(Shown):
    """A game, given as one payoff array a player: `payoffs[player][row][column]`.

    Players and actions go by name or by number. A mix is a list of probabilities, one action, or
    a mapping from actions to probabilities.
    """

    def __init__(
        self,
        *payoffs: Any,
        players: Iterable[str] | None = None,
        actions: Iterable[Iterable[object]] | None = None,
    ) -> None:
        count = len(payoffs)
        if count < 2:
            raise ValueError(
                "give one payoff array a player, as in Game(A, B), or use Game.constant_sum(A)"
            )
        self.shape = checks.shape_of(payoffs[0])
        if len(self.shape) != count:
            raise ValueError(
                f"with {count} players each payoff array needs {count} dimensions, one for each "
                f"player's action, but the first has {len(self.shape)}"
            )
        self.payoffs: tuple[Any, ...] = tuple(
            checks.payoff_table(table, self.shape, f"payoffs[{player}]")
            for player, table in enumerate(payoffs)
        )
        if players is None:
            players = ("Row", "Column") if count == 2 else [f"Player {i + 1}" for i in range(count)]
        self.players = checks.names(players, count, "players")
        if actions is None:
            actions = default_actions(self.shape)
        if len(lists := list(actions)) != count:
            raise ValueError(f"give one list of action names a player, {count} lists in all")
        self.actions: tuple[Names, ...] = tuple(
            checks.names(own, size, f"actions of {player}")
            for own, size, player in zip(lists, self.shape, self.players, strict=True)
        )

    @classmethod
    def constant_sum(
        cls,
        payoffs: Any,
        total: object = 0,
        *,
        players: Iterable[str] | None = None,
        actions: Iterable[Iterable[object]] | None = None,
    ) -> "Game":
        """The game in which the column player gets what the row player leaves of `total`."""
        shape, pot = checks.shape_of(payoffs), exact(total)
        if len(shape) != 2:
            raise ValueError("give the row player's payoffs as a list of rows: [[0, 1], [1, 0]]")
        table = checks.payoff_table(payoffs, shape, "payoffs")
        remainder = neg if pot == 0 else partial(sub, pot)  # Negating a fraction is far quicker.
        rest = [[*map(remainder, row)] for row in table]
        game = cls(table, rest, players=players, actions=actions)
        game.total = pot
        return game

    @staticmethod
    def read(path: str | Path, *, decimal: str | None = None) -> "Game":
        """The game in a CSV, TSV or .nfg file, or on standard input if the path is "-"."""
        from gamelib.matrix.formats import files

        return files.read(path, decimal).game

    @staticmethod
    def parse(text: str, *, decimal: str | None = None) -> "Game":
        """The game in text that holds what such a file would."""
        from gamelib.matrix.formats import sheet

        return sheet.parse(text, decimal).game

    def write(self, path: str | Path, *, outcomes: bool = False, overwrite: bool = False) -> None:
        """Save as .csv, .tsv or .nfg. `outcomes` picks the second of the two .nfg forms."""
        from gamelib.matrix.formats import files

        files.write(self, Path(path), outcomes, overwrite)

    # The table

    def cell(self, *actions: int) -> Numbers:
        """Everyone's payoff when each plays the action with that number."""
        return Numbers(reduce(getitem, actions, table) for table in self.payoffs)

    def matrix(self, player: int | str) -> list[list[Number]]:
        """A player's payoffs: a row an action, and a column for each choice the others can make."""
        index = self._player(player)
        rows: list[list[Number]] = [[] for _ in self.actions[index]]
        for cell in product(*map(range, self.shape)):
            rows[cell[index]].append(reduce(getitem, cell, self.payoffs[index]))
        return rows

    def entries(self) -> Iterator[Number]:
        """Every payoff of every player."""
        level: Iterable[Any] = self.payoffs
        for _ in self.shape:
            level = [entry for table in level for entry in table]
        return iter(level)

    @cached_property
    def symbols(self) -> tuple[Any, ...]:
        """The symbols in the payoffs, in alphabetical order."""
        formulas = (entry for entry in self.entries() if type(entry) is not Fraction)
        return tuple(sorted({s for entry in formulas for s in entry.free_symbols}, key=str))

    @cached_property
    def total(self) -> Number | None:
        """What the payoffs in every cell add up to, or None if the game is not constant-sum."""
        sums = (tidy(sum(self.cell(*cell))) for cell in product(*map(range, self.shape)))
        first = next(sums)
        return first if all(other == first for other in sums) else None

    def subs(self, values: Mapping[Any, object]) -> "Game":
        """The game with values in place of symbols, which may be given by name."""
        known = {str(symbol): exact(value) for symbol, value in values.items()}
        return self.map(lambda entry: substitute(entry, known))

    def map(self, change: Callable[[Number], object]) -> "Game":
        """The game with a function applied to every payoff."""
        return self._rebuilt([range(size) for size in self.shape], change)

    def restrict(self, *actions: Iterable[int | str]) -> "Game":
        """The smaller game in which each player has only the actions listed."""
        self._expect(len(actions), len(self.players), "lists of actions")
        named = zip(actions, self.actions, strict=True)
        kept = [[checks.position(a, own, "action") for a in chosen] for chosen, own in named]
        return self._rebuilt(kept, lambda entry: entry)

    def table(self, marks: bool = True) -> Table:
        """The payoff table, with each best response marked."""
        return Table(self, marks)

    # Mixes

    def mix(self, player: int | str, mix: Any) -> Numbers:
        """A player's mix as exact probabilities, checked."""
        index = self._player(player)
        return checks.mix(mix, self.players[index], self.actions[index])

    def support(self, player: int | str, mix: Any) -> Names:
        """The actions that a mix sometimes plays."""
        chances = zip(self.actions[self._player(player)], self.mix(player, mix), strict=True)
        return tuple(action for action, chance in chances if chance != 0)

    def action_payoffs(self, player: int | str, *others: Any) -> Numbers:
        """What each of a player's actions earns, on average, against the others' mixes."""
        index = self._player(player)
        rivals = [other for other in range(len(self.players)) if other != index]
        self._expect(len(others), len(rivals), "mixes, for the other players only")
        chances = [prod(choice) for choice in product(*map(self.mix, rivals, others))]
        return Numbers(tidy(dot(chances, row)) for row in self.matrix(index))

    def expected_payoffs(self, *mixes: Any) -> Numbers:
        """What each player earns on average."""
        return Numbers(tidy(dot(mix, earned)) for mix, earned in self._prospects(mixes))

    def best_responses(self, player: int | str, *others: Any) -> Names:
        """The actions that earn most against the others' mixes. Any mix of them does as well."""
        earned = self.action_payoffs(player, *others)
        _need_numbers(earned, "best_responses")
        return tuple(self.actions[self._player(player)][i] for i in equilibria.highest(earned))

    def regrets(self, *mixes: Any) -> Numbers:
        """How much more each player could earn by changing their own mix alone."""
        found = []
        for mix, earned in self._prospects(mixes):
            if len(set(earned)) > 1:
                _need_numbers(earned, "regrets")
            found.append(tidy(earned[equilibria.highest(earned)[0]] - dot(mix, earned)))
        return Numbers(found)

    def is_equilibrium(self, *mixes: Any) -> bool:
        """Whether nobody has any regret."""
        return all(regret == 0 for regret in self.regrets(*mixes))

    # Solving

    def dominated(
        self, player: int | str | None = None, *, weakly: bool = False, mixtures: bool = True
    ) -> Listing[Dominated]:
        """The actions that another action, or a mix, always beats (or, `weakly`, never trails)."""
        self._need_fractions("dominated")
        players = range(len(self.players)) if player is None else [self._player(player)]
        found = (d for i in players for d in dominance.dominated(self, i, weakly, mixtures))
        return Listing(found, "No action is dominated.")

    def undominated(self, *, mixtures: bool = True) -> "Game":
        """The game left when strictly dominated actions are struck out, again and again."""
        rounds = dominance.eliminate(self, lambda game: game.dominated(mixtures=mixtures))
        return rounds[-1][1] if rounds else self

    def pure_equilibria(self) -> Equilibria:
        """The equilibria in which nobody mixes, for any number of players."""
        _need_numbers(self.symbols, "pure_equilibria")
        return Equilibria(equilibria.pure(self), "No pure equilibrium.")

    def equilibria(self) -> Equilibria:
        """Every extreme equilibrium, exactly. All others lie between them: see `continua`."""
        self._need_two("equilibria")
        _need_numbers(self.symbols, "equilibria")
        return Equilibria(self._extreme)

    def continua(self) -> Listing[Continuum]:
        """The segments, polygons and solids of equilibria that a degenerate game can have."""
        return equilibria.continua(self.equilibria())

    def regimes(self, *conditions: Any) -> "Regimes":
        """The equilibria as formulas in the symbols, in regimes that partition the given range."""
        from gamelib.matrix.symbolic.regimes import regimes

        self._need_two("regimes")
        return regimes(self, conditions)

    def derivation(self, *conditions: Any) -> "Derivation":
        """The worked steps to the equilibria. Conditions limit any symbols, as in `regimes`."""
        from gamelib.matrix.steps.derivation import derive

        return derive(self, conditions)

    def minimax(self, *, floats: bool = False) -> Equilibrium:
        """An optimal mix for each player of a constant-sum game, by linear programming."""
        self._need_two("minimax")
        self._need_fractions("minimax")
        if self.total is None:
            raise ValueError("only a constant-sum game has a value: use equilibria() for this one")
        value, *mixes = (minimax.approximate if floats else minimax.solve)(self.payoffs[0])
        payoffs = Numbers([value, self.total - value])
        return Equilibrium(tuple(map(Numbers, mixes)), payoffs, self.players, self.actions)

    def value(self, *, floats: bool = False) -> Number:
        """What the row player of a constant-sum game can guarantee, and be held to."""
        return self.minimax(floats=floats).payoffs[0]

    def render(self, form: Form) -> str:
        return self.table(marks=False).render(form)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.payoffs, self.players, self.actions

    @cached_property
    def _extreme(self) -> list[Equilibrium]:
        if self._is_rational:
            return equilibria.extreme(self)
        from gamelib.matrix.symbolic.sweep import irrational_equilibria

        return irrational_equilibria(self)

    @cached_property
    def _is_rational(self) -> bool:
        return all(type(entry) is Fraction for entry in self.entries())

    def _need_fractions(self, method: str) -> None:
        _need_numbers(self.symbols, method)
        if not self._is_rational:
            raise ValueError(f"{method}() needs rational payoffs: round them, or use equilibria()")

    def _player(self, player: int | str) -> int:
        return checks.position(player, self.players, "player")

    def _prospects(self, mixes: Sequence[Any]) -> Iterator[tuple[Numbers, Numbers]]:
        """Each player's mix, with what each of their actions would earn."""
        self._expect(len(mixes), len(self.players), "mixes, one a player")
        for i, mix in enumerate(mixes):
            yield self.mix(i, mix), self.action_payoffs(i, *mixes[:i], *mixes[i + 1 :])

    def _rebuilt(self, kept: Sequence[Sequence[int]], change: Callable[[Any], Any]) -> "Game":
        def part(table: Any, depth: int) -> Any:
            if depth == len(kept):
                return change(table)
            return [part(table[index], depth + 1) for index in kept[depth]]

        actions = [[own[i] for i in keep] for own, keep in zip(self.actions, kept, strict=True)]
        return Game(*(part(t, 0) for t in self.payoffs), players=self.players, actions=actions)

    @staticmethod
    def _expect(given: int, needed: int, what: str) -> None:
        if given != needed:
            raise ValueError(f"expected {needed} {what}, but got {given}")

    def _need_two(self, method: str) -> None:
        if len(self.players) != 2:
            raise ValueError(
                f"{method}() needs two players, and this game has {len(self.players)}: use "
                "pure_equilibria(), or test mixes of your own with is_equilibrium()"
            )


def default_actions(shape: Sequence[int]) -> list[list[str]]:
    """R1, R2… and C1, C2… for two players; A1…, B1…, C1… for more."""
    letters = "RC" if len(shape) == 2 else [chr(ord("A") + i) for i in range(len(shape))]
    sizes = zip(letters, shape, strict=True)
    return [[f"{letter}{i + 1}" for i in range(size)] for letter, size in sizes]


def _need_numbers(values: Iterable[Number], method: str) -> None:
    symbols = sorted({str(s) for value in values for s in getattr(value, "free_symbols", ())})
    if symbols:
        raise ValueError(
            f"{method}() needs numbers, but the answer depends on {', '.join(symbols)}: use "
            f"regimes() for formulas, or subs({{{symbols[0]!r}: ...}}) to put in a value"
        )
