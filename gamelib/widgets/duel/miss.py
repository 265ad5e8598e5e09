"""An opponent has asked for a card and missed. Guess where to look, then count the cases."""

from fractions import Fraction
from functools import partial

from gamelib.fish.duel import ASK, BACK, Duel, Habit
from gamelib.fish.duel.game import SET
from gamelib.fish.duel.reading import hit_chances, misses
from gamelib.kernel.cards import short_name
from gamelib.plots.duel import hundred_openings
from gamelib.prose import percent
from gamelib.widgets.cards.buttons import felt
from gamelib.widgets.duel.felt import hand_line
from gamelib.widgets.kit import Experiment, Panel, column, row, set_visible, side_by_side

ASKED = SET[-1]


class ReadTheMiss(Experiment):
    """The answer, and the controls that change it, stay hidden until the reader has guessed."""

    def __init__(self) -> None:
        super().__init__("Which card do you ask for?")
        self.guessed = False
        self.guess: str | None = None
        self.cards, self.plot = Panel(), Panel()
        self.back = self.button(
            f"Ask back for {short_name(ASKED)}", partial(self.choose, BACK), classes="gl-primary"
        )
        self.new = self.button("Try a new card", partial(self.choose, ASK), classes="gl-primary")
        self.troll = self.percent_slider("Their troll rate", Fraction(1, 4))
        self.hand = self.choice("Cards you hold", {str(n): n for n in range(1, 5)}, 2)
        self.answer = side_by_side(self.plot, column(self.troll, self.hand))
        self.arrange(
            felt(self.cards, classes="duel-felt"), row(self.back, self.new), below=[self.answer]
        )

    def choose(self, move: str) -> None:
        self.guessed, self.guess = True, move

    def refresh(self) -> None:
        hand, habit = self.hand.value, Habit(self.troll.value)
        self.cards.show(
            '<div class="duel-hand duel-apart">',
            hand_line("You hold", SET[:hand]),
            hand_line("They asked for", [ASKED]),
            hand_line("New cards", SET[hand:-1]),
            "</div>",
        )
        set_visible(self.answer, self.guessed)
        if not self.guessed:
            self.say(
                f"They troll {percent(self.troll.value)} of the time. Which is likelier to hit?"
            )
            return
        trolls, honest, _ = misses(Duel(), hand, habit)
        self.plot.show(hundred_openings(trolls, honest))
        hits, mark = hit_chances(Duel(), hand, habit), ""
        if self.guess:  # A guess is marked once, for the numbers that it was made on.
            mark = "Right. " if hits[self.guess] == max(hits.values()) else "Not the best. "
            self.guess = None
        self.say(
            f"{mark}Asking back hits {percent(hits[BACK], 1)} of the time, and a new card "
            f"{percent(hits[ASK], 1)}."
        )
