"""A random record in a random style reads as itself. Damaged, it does so or is refused."""

import csv
import io
from random import Random

import pytest
from openpyxl import Workbook

from gamelib.logs.classroom.record import read_record
from gamelib.logs.classroom.words import Words
from gamelib.sheets import Ambiguous, CellError, read_sheet

GAMES = [
    (("Guesser", "Hider"), [("Heads", "Tails")] * 2),
    (("Kicker", "Keeper"), [("Left", "Centre", "Right")] * 2),
    (("Row", "Column"), [("Rock", "Paper", "Scissors")] * 2),
    (("Lynx", "Hare"), [("Up", "Down"), ("Left", "Right")]),
]
NAMES = ["Ana", "Ruth H", "Zoë Ng", "Matt", "Łukasz", "O'Neil", "Seth", "Li", "Cleo", "Dev Rao"]


class Choice(str):
    """A cell of choices, which is where damage is done."""


class Class:
    def __init__(self, seed):
        self.luck = luck = Random(seed)
        self.roles, self.actions = luck.choice(GAMES)
        self.rounds = range(1, luck.randint(4, 25))
        names = luck.sample(NAMES, 2 * luck.randint(1, 4))
        self.pairs = dict(enumerate(zip(names[::2], names[1::2], strict=True), 1))
        self.side = {name: place % 2 for place, name in enumerate(names)}
        self.chose = {
            name: [luck.randrange(len(self.actions[side])) for _ in self.rounds]
            for name, side in self.side.items()
        }
        self.order = luck.choice([(0, 1), (1, 0)])
        self.case, self.length = luck.choice([str.upper, str.lower, str]), luck.choice([1, None])

    def truth(self):
        return {
            (own, self.side[own]): list(zip(self.chose[own], self.chose[other], strict=True))
            for pair in self.pairs.values()
            for own, other in (pair, pair[::-1])
        }

    def role(self, name):
        return self.roles[self.side[name]]

    def cell(self, name, number, length=None):
        action = self.actions[self.side[name]][self.chose[name][number - 1]]
        return Choice(self.case(action[: length or self.length]))

    def shuffled(self, rows):
        rows = list(rows)
        return self.luck.sample(rows, len(rows))

    def seats(self):
        return [(p, pair[side]) for p, pair in self.pairs.items() for side in self.order]

    def a_row_a_round(self):
        roles = [self.roles[side] for side in self.order]
        heading = ["Pair", "Round", *roles, *(f"{role}'s choice" for role in roles)]
        rows = [
            [p, n, *names, *(self.cell(name, n) for name in names)]
            for p, pair in self.pairs.items()
            for names in [[pair[side] for side in self.order]]
            for n in self.rounds
        ]
        columns = self.shuffled(range(6))
        return [[row[c] for c in columns] for row in [heading, *self.shuffled(rows)]]

    def blocks(self):
        rows = []
        for p, pair in self.pairs.items():
            names = self.shuffled(pair)
            rows += [[f"Pair {p}"], ["Round", *(f"{name} ({self.role(name)})" for name in names)]]
            rows += [[n, *(self.cell(name, n) for name in names)] for n in self.rounds]
        return rows

    def a_column_a_student(self):
        seats = self.shuffled(self.seats())
        return [
            ["Round", *(name for _, name in seats)],
            ["Pair", *(p for p, _ in seats)],
            ["Role", *(self.role(name) for _, name in seats)],
            *([n, *(self.cell(name, n) for _, name in seats)] for n in self.rounds),
        ]

    def a_row_a_student(self):
        form = self.luck.choice(["{}", "Round {}", "Q{}"])
        return [
            ["Name", "Pair", "Role", *map(form.format, self.rounds)],
            *(
                [name, p, self.role(name), *(self.cell(name, n) for n in self.rounds)]
                for p, name in self.shuffled(self.seats())
            ),
        ]

    def a_row_a_choice(self):
        rows = [
            ["2027-01-05 10:15", name, p, n, self.role(name), self.cell(name, n)]
            for p, name in self.seats()
            for n in self.rounds
        ]
        return [["Timestamp", "Name", "Pair", "Round", "Role", "Choice"], *self.shuffled(rows)]

    def otree(self):
        fields = ["player.role", "player.move", "group.id_in_subsession"]

        def values(p, name, n):
            return [self.role(name), self.cell(name, n), p]

        if self.luck.random() < 0.5:
            heading = [*fields, "subsession.round_number"]
            rows = [[s[1], *values(*s, n), n] for n in self.rounds for s in self.seats()]
        else:
            heading = [f"game.{n}.{field}" for n in self.rounds for field in fields]
            rows = [[s[1], *(v for n in self.rounds for v in values(*s, n))] for s in self.seats()]
        return [["participant.code", "participant.label", *heading], *([r[0], *r] for r in rows)]

    def typed_runs(self):
        size, rows = self.luck.choice([1, 5, 10, 99]), []
        for _, name in self.seats():
            run = "".join(self.cell(name, n, 1) for n in self.rounds)
            groups = [Choice(run[i : i + size]) for i in range(0, len(run), size)]
            rows.append([f"{name} ({self.role(name)}):", *groups])
        return rows

    def typed_rounds(self):
        rows, gap = [], self.luck.choice(["", " ", "-", "/"])
        for pair in self.pairs.values():
            names = [pair[side] for side in self.order]
            rows += [[], [f"{name.split()[0]} ({self.role(name)})" for name in names]]
            rows += [[Choice(gap.join(self.cell(x, n, 1) for x in names))] for n in self.rounds]
        return rows

    def damage(self, rows):
        row = self.luck.choice([row for row in rows if Choice in map(type, row)])
        index = self.luck.choice([i for i, cell in enumerate(row) if isinstance(cell, Choice)])
        cell = row[index]
        slips = ["?", "x", "7", cell[1:] or "?", cell[:-1] + "j", cell + "x"]
        # A line that is wiped out altogether leaves no trace.
        row[index] = self.luck.choice([*slips, "", "-"] if len(row) > 1 else slips)
        if row[index].lower() in [a[0].lower() for side in self.actions for a in side]:
            row[index] = "?"

    def saved(self, rows, typed):
        luck = self.luck
        rows = luck.choice([[], [["Class 9B, lesson 1"], []], [["Tuesday morning"]]]) + rows
        rows += luck.choice([[], [[], ["Typed up after school"]]])
        if typed:
            return luck.choice(["\n", "\r\n"]).join(" ".join(row) for row in rows)
        if luck.random() < 0.1:
            book = Workbook()
            for row in rows:
                book.active.append([str(cell) if isinstance(cell, str) else cell for cell in row])
            book.save(file := io.BytesIO())
            return file.getvalue()
        csv.writer(text := io.StringIO(), delimiter=luck.choice(",;\t")).writerows(rows)
        return text.getvalue()


STYLES = ["a_row_a_round", "blocks", "a_column_a_student", "a_row_a_student", "a_row_a_choice"]


@pytest.mark.parametrize("style", [*STYLES, "otree", "typed_runs", "typed_rounds"])
def test_a_record_is_read_as_it_was_played_or_else_refused(style):
    refused = 0
    for seed in range(120):
        played, damaged = Class(seed), seed % 2
        rows = getattr(played, style)()
        if damaged:
            played.damage(rows)
        content = played.saved(rows, typed=style.startswith("typed"))
        try:
            record = read_record(read_sheet(content), Words(played.roles, played.actions))
        except (Ambiguous, CellError):
            assert damaged, content
            refused += 1
            continue
        first_name = {name.split()[0]: name for name in NAMES}
        read = {
            (first_name.get(p.name, p.name), p.side): [(t.own, t.other) for t in p.turns]
            for p in record.players
        }
        assert read == played.truth(), content
    assert refused > 40
