"""A full game of Fish: the reader and bot teammates against bots, with a coach."""

import json
import random
from collections.abc import Callable, Iterator
from fractions import Fraction

from gamelib.fish.game import Chooser, Fish
from gamelib.fish.match import Match
from gamelib.fish.moves import Declare
from gamelib.fish.rules import Rules
from gamelib.fish.sets import SET_NAMES
from gamelib.fish.strategies import STRATEGIES, Strategy
from gamelib.kernel import IllegalMove
from gamelib.prose import listed
from gamelib.widgets.cards import felt, log_html
from gamelib.widgets.fish_coach import Counsel
from gamelib.widgets.fish_controls import Controls, prompt
from gamelib.widgets.fish_felt import key, table_html
from gamelib.widgets.fish_grid import Grids
from gamelib.widgets.fish_settings import HouseRules
from gamelib.widgets.fish_sitting import Sitting
from gamelib.widgets.fish_words import NAMES, YOU, lesson, tell, to_you
from gamelib.widgets.kit import Download, Experiment, Panel, fold, read_json, row, set_visible

PACES = {"Slow": 4.0, "Steady": 2.2, "Brisk": 1.0}  # seconds between the bots' moves
MEMORIES = {"Perfect": 1.0, "Good": 0.95, "Poor": 0.7}


class FishTable(Experiment):
    """Each team is a built-in strategy or its name, or a function from a view to a move."""

    def __init__(
        self,
        opponents: str | Chooser = "convention",
        teammates: str | Chooser = "best",
        rules: Rules | None = None,
        seed: int = 7,
    ) -> None:
        super().__init__("Play Fish")
        match = Match([teammates, opponents], rules)
        self.teams = [
            self.menu(label, {**STRATEGIES, name: strategy}, strategy, self.redeal_if_unplayed)
            for label, name, strategy in zip(
                ("Teammates", "Opponents"), match.names, match.strategies, strict=True
            )
        ]
        self.memory = self.menu("Opponents’ memory", MEMORIES, 1.0, self.redeal_if_unplayed)
        self.house = HouseRules(self, rules, self.redeal_if_unplayed)
        self.pace = self.menu("Pace", PACES, PACES["Steady"], self.carry_on)
        self.coaching = self.switch("Coach")
        self.knowing = self.switch("What can be known")
        self.remembering = self.switch("Remember cards for me", True)

        self.controls = controls = Controls(self, self.act)
        self.step = self.button("Next", self.advance, spoken="Next move")
        self.skip = self.button("Skip ahead", self.hurry, spoken="Skip ahead to my turn")
        self.hold = self.button("Pause", self.toggle_pause)
        self.again = self.button("Deal again", self.deal, classes="gl-primary")
        buttons = row(
            *controls.seats.values(),
            *(self.step, self.skip, self.hold),
            *(controls.cancel, controls.declare, self.again),
            classes="pc-buttons",
        )
        self.picture = Panel(classes="fish-picture")
        self.advice, self.grids, self.log, self.saved = Panel(), Panel(), Panel(), Download()

        self.seed, self.results = seed, list[Fraction]()
        self._sit_down()
        settings = fold(
            "Players and house rules",
            row(*self.teams, self.memory, self.pace),
            self.house.widget,
            Panel('<p class="gl-muted">Once play has begun, changes wait for the next deal.</p>'),
            row(self.button("Deal a new game", self.deal)),
        )
        files = row(self.saved, self.upload("Load a saved game", self.load, ".json"))
        parts = (controls.hand.widget, controls.tray.widget, controls.prompt, buttons)
        below = [
            row(self.coaching, self.knowing, self.remembering, classes="pc-aids"),
            self.advice,
            self.grids,
            fold("Sets, rules and marks", Panel(key())),
            settings,
            fold("The game so far", self.log, files),
        ]
        self.arrange(felt(self.picture, *parts, classes="fish"), below=below)

    # Starting a game.

    def _sit_down(self, game: Fish | None = None) -> None:
        rules = self.house.rules
        first = len(self.results) % rules.players  # the lead passes round, game by game
        game = game or Fish(rules, self.seed, first=first, names=NAMES[: rules.players])
        ours, theirs = (menu.value for menu in self.teams)
        if isinstance(theirs, Strategy) and self.memory.value < 1:
            theirs = theirs.but(memory=self.memory.value)
        self.sitting = Sitting(game, [ours, theirs])
        self.paused, self.scored, self.refusal = False, game.over, ""
        self._offered: set[int] = set()

    def deal(self) -> None:
        self.seed = random.getrandbits(48)
        self._sit_down()
        self.carry_on()

    def redeal_if_unplayed(self) -> None:
        if not self.sitting.game.history:
            self._sit_down()
            self.carry_on()

    def load(self, name: str, content: bytes) -> None:
        self.paused = True  # so that a file that cannot be read leaves a game that can be resumed
        self.refresh()
        game = Fish.replay(read_json(name, content))
        game.names = NAMES[: game.players]
        self._sit_down(game)
        self.carry_on()

    # Playing.

    def act(self, method: Callable[..., None], *arguments: int) -> None:
        """Pass on a tap. A move against the rules is explained where the reader is looking."""
        self.refusal, moves = "", len(self.sitting.game.history)
        try:
            method(self.sitting, *arguments)
        except IllegalMove as objection:
            self.refusal = to_you(str(objection))
        self.paused &= len(self.sitting.game.history) == moves
        self.carry_on()

    def advance(self) -> None:
        self._let_a_bot_move()
        self.carry_on()

    def hurry(self) -> None:
        self.paused = False
        self.run(self._watch_bots(), pause=0.05)

    def toggle_pause(self) -> None:
        self.paused = not self.paused
        self.carry_on()

    def carry_on(self) -> None:
        self.stop()
        if self._bots_may_move():
            self.run(self._watch_bots(), pause=self.pace.value)

    def _bots_may_move(self) -> bool:
        return bool(self.sitting.next_move) and self.sitting.claims is None and not self.paused

    def _watch_bots(self) -> Iterator[None]:
        while self._bots_may_move():
            self._let_a_bot_move()
            self.refresh()
            if self._bots_may_move():
                yield None

    def _let_a_bot_move(self) -> None:
        sitting, self.refusal = self.sitting, ""
        if sitting.next_move:
            sitting.play(sitting.next_move)
        # Stop once for each set that the reader could declare, unless a teammate is about to.
        ready = set(sitting.ready_sets()) - self._offered
        if isinstance(sitting.next_move, Declare):
            ready.discard(sitting.next_move.set)
        if ready and sitting.may_declare and not sitting.waiting:
            self.paused, self._offered = True, self._offered | ready

    # Drawing.

    def refresh(self) -> None:
        sitting, game, view = self.sitting, self.sitting.game, self.sitting.view
        sitting.remembering = self.remembering.value
        if game.over and not self.scored:
            self.results, self.scored = [*self.results, game.shares[YOU]], True
        advising = self.coaching.value and sitting.waiting
        counsel = Counsel(view, sitting.beliefs, game.names) if advising else None
        advice = counsel.move if counsel else None
        self.picture.show(
            table_html(view, game.names, sitting.beliefs if sitting.remembering else None)
        )
        self.controls.show(sitting, advice, with_chances=self.knowing.value)
        watching = bool(sitting.next_move) and sitting.claims is None
        for button in (self.step, self.skip, self.hold):
            set_visible(button, watching)
        self.hold.description = "Resume" if self.paused else "Pause"
        set_visible(self.again, game.over)
        words = self._aside() if game.over or watching else prompt(sitting, advice)
        self.controls.say(self.refusal or words, problem=bool(self.refusal))

        self.advice.show(counsel or "")
        knowing = self.knowing.value and not game.over
        grids = Grids(sitting.beliefs, game.names)
        self.grids.show(grids.many(view.sets, sitting.open_set) if knowing else "")
        self.log.show(log_html(tell(event, game.names) for event in game.history))
        self.saved.offer("Save this game", "fish.json", json.dumps(game.record()))
        self.say(self._news())

    def _aside(self) -> str:
        """The prompt when it is not the reader's move."""
        game, ready = self.sitting.game, self.sitting.ready_sets()
        if game.over:
            ours, theirs = game.score
            verdict = (
                "Your team wins" if ours > theirs else "They win" if theirs > ours else "A draw"
            )
            tally = f" You have won {float(sum(self.results)):g} of {len(self.results)} games."
            score = f"{max(game.score)} sets to {min(game.score)}"
            return f"{verdict}, {score}.{tally * (len(self.results) > 1)}"
        if ready and self.paused and self.sitting.may_declare:
            return f"You know where all the {SET_NAMES[ready[0]]} are, and may declare out of turn."
        return "Paused." if self.paused else "Listen: every question says something about a hand."

    def _news(self) -> str:
        game = self.sitting.game
        if game.history:
            return lesson(game.history[-1], game.names, game.rules)
        mates = listed(game.names[seat] for seat in self.sitting.view.teammates)
        return (
            f"You play with {mates}. Gather all six cards of a set in your team’s hands, then "
            "declare who has which. The team with more sets wins."
        )
