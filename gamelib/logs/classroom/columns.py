"""What each column of a block is for, and so what each row says about its choices."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from gamelib.logs.classroom.blocks import Block
from gamelib.logs.classroom.words import NOTHING, RESULT, UNUSED, Label, Words, kind_of, word
from gamelib.sheets import Row
from gamelib.sheets.aside import Aside


class Line(NamedTuple):
    """A row, what it says of all its choices, and the people whom it names."""

    row: Row
    label: Label
    people: list[Label]

    @property
    def about(self) -> Label:
        return reduce(Label.joined, self.people, self.label)


class Columns:
    """`of` lists the columns of each kind, and `heads` says what heads each column of choices."""

    def __init__(self, block: Block, words: Words, aside: Aside) -> None:
        self.block, self.words = block, words
        width = max(len(row.cells) for row in [block.header, *block.body])
        self._said = [
            [cell for row in block.body if word(cell := row.at(index)) not in NOTHING]
            for index in range(width)
        ]
        self.of: dict[str, list[int]] = defaultdict(list)
        for index in range(width):
            self.of[self._kind(index)].append(index)
        heads = {index: block.head(index, words) for index in self.of["choice"]}
        by_name = len(heads) > 1 and all(h.name and h.side is None for h in heads.values())
        bare = [index for index, head in heads.items() if head.side is not None and not head.name]
        for index in range(width):
            # Beside Kick and Dive, a column of L and R under Foot is nobody's choices.
            extra = len(bare) == 2 and index in heads and index not in bare
            if extra or index in self.of["doubtful"] or (by_name and index in self.of["unknown"]):
                doubt = "could hold choices, results, rounds or pairs. Correct it, or leave it out."
                raise aside.ask_column(block.header, index, doubt)
        # A student who was away must keep their place, or their neighbours would be paired.
        away = [index for index in self.of["empty"] if by_name or len(bare) > 2]
        self.heads = {index: block.head(index, words) for index in sorted([*heads, *away])}
        aside.columns(block.header, sorted(self.of["unused"] + self.of["unknown"]))

    def _kind(self, index: int) -> str:
        words, said, heading = self.words, self._said[index], self.block.header.at(index)
        kind, head = kind_of(heading), words.label(heading)
        choices = sum(map(words.holds, said))
        numbers = sum(words.label(cell).round is not None for cell in said)
        results = sum(word(cell) in words.results for cell in said)
        if kind in ("pair", "role") or (kind == "round" and 2 * numbers >= len(said) > 0):
            return kind if said else "blank"
        if words.results and re.fullmatch(RESULT, word(heading)):
            return "result"
        if re.search(UNUSED, word(heading)) and not kind:
            return "doubtful" if 2 * choices > len(said) else "unused" if said else "blank"
        if said and all(map(words.is_role, said)) and (heading or self.of["choice"]):
            return "role"
        if head.round is not None or (said and kind != "name" and 2 * choices >= len(said)):
            return "choice"
        if not said:
            return "empty" if heading and not kind else "blank"
        if kind in ("name", "partner"):
            return kind
        if (head.side is not None or re.match("player|student", word(heading))) and not choices:
            return "name"
        if (not heading or kind) and not self.of["choice"]:
            return "label"
        if not heading and results == len(said) and not numbers:
            return "result"
        # Numbers before the choices could be rounds or pairs, under a heading that we lack.
        counts = numbers == len(said) and not self.of["choice"]
        doubtful = choices or counts or 2 * results > len(said) or not heading
        return "doubtful" if doubtful else "unknown"

    def lines(self, fill_names: bool) -> Iterator[Line]:
        """A pair is often written once for all of its rows, and so may its names be."""
        header, of = self.block.header, self.of
        above: dict[int, str] = {}
        repeated = of["pair"] + (of["name"] + of["partner"] + of["label"] if fill_names else [])
        numbered = [
            i for i in of["pair"] if 2 * sum(map(str.isdigit, self._said[i])) > len(self._said[i])
        ]
        for row in self.block.body:
            if any(row.at(index) not in ("", above.get(index)) for index in of["pair"]):
                above = {index: above[index] for index in of["pair"] if index in above}
            above |= {index: row.known(index) for index in repeated if row.at(index)}
            label = Label(pair=self.block.pair)
            for index in of["pair"]:
                if index not in above:
                    raise row.fault(index, f"there is nothing under {header.at(index)}")
                text = re.sub(r"[.,]0+$", "", above[index])
                if index in numbered and not re.fullmatch(r"(?i)(pair |table )?\d+\w?", text):
                    raise row.fault(index, f"the other pairs have numbers, but this is {text!r}")
                short = len(text) < 3 or text.isdigit()
                label = label.joined(Label(pair=f"{header.at(index)} {text}" if short else text))
            for index in of["label"] + of["role"] + of["round"]:
                label = label.joined(self._read(row, index, above.get(index) or row.known(index)))
            people = [
                self._person(index, above.get(index) or row.known(index))
                for index in sorted(of["name"] + of["partner"])
            ]
            yield Line(row, label, people)

    def _read(self, row: Row, index: int, text: str) -> Label:
        label = self.words.label(text)
        played = any(word(row.at(column)) not in NOTHING for column in self.heads)
        if played and index in self.of["role"] and label.side is None:
            raise row.fault(index, f"the role is {' or '.join(self.words.roles)}, not {text!r}")
        if index not in self.of["round"]:
            return label
        if played and label.round is None:
            raise row.fault(index, "there is no round number: give it one")
        if played and label.round != self.words.label(row.at(self.of["round"][0])).round:
            raise row.fault(index, "this row has two round numbers: keep one column of them")
        return Label(round=label.round)

    def _person(self, index: int, text: str) -> Label:
        heading, label = self.block.header.at(index), self.words.label(text)
        if label.round is not None:
            label = Label(f"{heading} {text}")
        return label.joined(Label(side=self.words.label(heading).side))
