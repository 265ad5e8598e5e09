"""The words of a record: a game's choices and roles, and the headings that every game shares."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from gamelib.sheets import plain

NOTHING = ("", "-", "–", "—", "absent", "abs", "away", "n/a", "na")
_PAIR = "(?:pair|table|group|team|couple)"
_ROUND = "(?:round|rd|rnd|kick|turn|toss|trial|game|period)"
_NUMBER = r"\W*(?:no|number|id)?\W*"
HEADINGS = {
    "pair": rf"(?:{_PAIR}|session){_NUMBER}",
    "round": rf"{_ROUND}{_NUMBER}|no|number|#",
    "role": r"(?:your |my )?role\W*",
    "partner": r"(?:your |my )?(?:partner|opponent|against)(?:'s)?(?: name)?\W*",
    "name": r"(?:.* )?(?:sur)?names?(?: \d)?\W*|student|pupil|player|participant",
}
RESULT = r"(?:result|outcome|goal|scored?)\W*"
UNUSED = (
    r"\b(?:notes?|comments?|remarks?|(?:sub)?totals?|sum|count|average|time(?:stamp)?|date|e-?mail"
    r"|class|id|points|payoffs?|scores?|wins?|winner|won|results?|outcome)\b|%"
)
TOTALS = r"(?:grand |sub)?total|(?:sum|average|count|winner)\b|%"
TITLE = r"\b(?:class|lesson|year|date|teacher|pennies|penalt\w+|shoot-?out)\b"
PROSE = r"\b(?:or|is|the|means|for|of|was|were)\b|="
BETWEEN = r"(?:[\s,;/|]|\bvs?\b\.?)+"


class Label(NamedTuple):
    """What a heading, or the start of a row, says about the choices beside it."""

    name: str = ""
    side: int | None = None
    pair: str = ""
    round: int | None = None

    def joined(self, other: "Label") -> "Label":
        return Label(
            f"{self.name} {other.name}".strip(),
            other.side if self.side is None else self.side,
            self.pair if self.pair == other.pair else f"{self.pair} {other.pair}".strip(),
            other.round if self.round is None else self.round,
        )


@lru_cache(maxsize=4096)
def word(text: str) -> str:
    return plain(text).replace("’", "'").replace("_", " ").strip(".!:*'\"“”‘ ")


def kind_of(heading: str) -> str:
    """Which of `HEADINGS` this is, if any."""
    return next((kind for kind, form in HEADINGS.items() if re.fullmatch(form, word(heading))), "")


class Words:
    """How a game's `roles` and each side's `actions` are written.

    An action is its name, or its initial if no other has it. `also` gives more words for a role
    or an action, and `results` the words for a round that the first side won or lost.
    """

    def __init__(
        self,
        roles: Sequence[str],
        actions: Sequence[Sequence[str]],
        also: Mapping[str, Sequence[str]] | None = None,
        results: Mapping[str, bool] | None = None,
    ) -> None:
        def spellings(names: Sequence[str]) -> dict[str, int]:
            more = also or {}
            return {word(w): i for i, name in enumerate(names) for w in (name, *more.get(name, ()))}

        self.roles, self.actions, self.results = roles, actions, results or {}
        self.choices = [_initials(names) | spellings(names) for names in actions]
        self._sides = spellings(roles)
        longest_first = sorted(self._sides, key=len, reverse=True)
        self._role = rf"\b({'|'.join(map(re.escape, longest_first))})(?:['’]?s)?\b"
        self.parts, self.label = cache(self._parts), cache(self._label)

    def is_choice(self, text: str) -> bool:
        return any(word(text) in choices for choices in self.choices)

    def is_role(self, text: str) -> bool:
        return word(text) in self._sides

    def holds(self, text: str) -> bool:
        """Whether a cell is mostly choices. A slip among them is refused later, by its place."""
        said = [part for part in self.parts(text) if word(part) not in NOTHING]
        return 2 * sum(map(self.is_choice, said)) > len(said)

    def choices_in(self, text: str) -> list[str]:
        """A cell's choices one by one, or else the whole of whatever it holds."""
        return self.parts(text) if self.holds(text) else [text]

    def sides(self, text: str) -> list[int]:
        """The roles that a text mentions, in order."""
        return list(dict.fromkeys(self._sides[role] for role in re.findall(self._role, word(text))))

    def _parts(self, text: str) -> list[str]:
        """A cell such as `HTH THH` or `heads-tails`, cut into its choices."""
        if self.is_choice(text) or word(text) in NOTHING or re.search(PROSE, word(text)):
            return [text]
        if all(map(self.is_choice, dashed := re.split("[-–]", text))):
            return dashed
        groups = filter(None, re.split(BETWEEN, text.rstrip(".")))
        return [part for group in groups for part in self._letters(group)] or [text]

    def _letters(self, group: str) -> list[str]:
        others = [letter for letter in word(group) if not self.is_choice(letter) and letter != "-"]
        # A name such as Ruth is half choices too, but it has a vowel.
        most = len(group) / (5 if set(others) & set("aeiou") else 2)
        return [group] if self.is_choice(group) or len(others) > most else list(group)

    def _label(self, text: str) -> Label:
        """Read `3`, `Round 3`, `Pair 2`, `Keeper` or `Ana (hider)`."""
        if found := re.fullmatch(
            rf"(?:{_ROUND}|[rq])?\W*(\d{{1,9}})(?:[.,]0*|\)| ?\(.*)?", word(text)
        ):
            return Label(round=int(found[1]))
        pair = re.search(rf"\b{_PAIR} ?#?(?:\d+|[a-z])\b", text, re.IGNORECASE)
        name, sides = text.replace(pair[0], "") if pair else text, self.sides(text)
        if len(sides) == 1:
            filler = rf"{self._role}|\b(?:name|choice|coin|side|move|as)\b"
            rest = re.sub(filler, "", name.replace("_", " "), flags=re.IGNORECASE)
            name = name if rest.strip().isdigit() else rest
        side = sides[0] if len(sides) == 1 else None
        name = re.sub(r"\(\W*\)", "", name).strip(" ,:-–")
        name = re.sub(r"^\((.*)\)$", r"\1", name)
        return Label(name, side, pair[0] if pair else "")


def _initials(actions: Sequence[str]) -> dict[str, int]:
    firsts = [word(action)[:1] for action in actions]
    return {f: i for i, f in enumerate(firsts) if f.isalpha() and firsts.count(f) == 1}
