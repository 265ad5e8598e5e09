"""A block's meetings, in each of the layouts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from gamelib.logs.classroom.columns import Columns, Line
from gamelib.logs.classroom.pairing import Cell, Meeting, Move, in_twos
from gamelib.logs.classroom.words import NOTHING, Label, word
from gamelib.sheets import Row, plain


def meetings_of(columns: Columns, layout: str, notes: list[str]) -> Iterator[Meeting]:
    lines = list(columns.lines(fill_names=layout != "rows"))
    if layout == "columns":
        return _down_columns(columns, lines, notes)
    if layout == "rows":
        return _along_rows(columns, lines, notes)
    return _two_letters(columns, lines) if layout == "letters" else _one_choice(columns, lines)


def _down_columns(columns: Columns, lines: Sequence[Line], notes: list[str]) -> Iterator[Meeting]:
    header = columns.block.header
    top, players = header if header.cells else lines[0].row, []
    for index, head in columns.heads.items():
        nameless = len(columns.heads) > 2 and head == Label(round=head.round)
        players.append(
            Move(Label(f"Column {index + 1}") if nameless else head, Cell("", top, index))
        )
    for places in in_twos(players, notes, "columns"):
        heads, tops = zip(*(players[place] for place in places), strict=True)
        for line in lines:
            rounds = _side_by_side(*(_cells(columns, line.row, cell.column) for cell in tops))
            for cells in rounds:
                meeting = _meeting(columns, line, heads, cells, alone=len(rounds) == 1)
                yield meeting._replace(series=(meeting.series, places))


def _two_letters(columns: Columns, lines: Sequence[Line]) -> Iterator[Meeting]:
    for line in lines:
        for index, head in columns.heads.items():
            cells = _cells(columns, line.row, index)
            if len(cells) == 1 and word(cells[0].text) in NOTHING:
                cells *= 2
            if len(cells) != 2:
                raise cells[0].fault(f"{line.row.at(index)[:30]!r} is not two players' choices")
            roles = columns.words.sides(" ".join(columns.block.header.cells[index:]))
            pair = head.pair or (head.name if len(columns.heads) > 1 else "")
            heads = [Label(side=roles[0] if len(roles) == 2 else None, pair=pair), Label(pair=pair)]
            meeting = _meeting(columns, line, heads, cells, len(columns.heads) == 1 or bool(pair))
            yield meeting if head.round is None else meeting._replace(round=head.round)


def _along_rows(columns: Columns, lines: Sequence[Line], notes: list[str]) -> Iterator[Meeting]:
    numbers = {index: head.round for index, head in columns.heads.items()}
    numbered = any(number is not None for number in numbers.values())
    if numbered and len(set(numbers.values()) - {None}) < len(numbers):
        raise columns.block.header.fault(None, "each column of choices needs its own round number")
    order = sorted(numbers, key=lambda index: numbers[index] or 0)
    players: list[Move] = []
    runs: list[list[Cell]] = []
    for line in lines:
        who, row = _player(columns, line), line.row
        if not who.name and line.label.round is not None and not columns.of["round"]:
            who = who._replace(name=f"Player {line.label.round}")
        # Under a round's number a cell is one choice, however many letters it has.
        run = [Cell(row.at(index), row, index) for index in order]
        if not numbered:
            run = [cell for index in order for cell in _cells(columns, row, index)]
            while len(run) > 1 and not run[-1].text:
                run.pop()
        before = players[-1].who if players else Label()
        if not numbered and who == Label(pair=before.pair) != before:
            runs[-1] += run
            notes.append("A row with no name is read as more of the row above.")
        else:
            players.append(Move(who, run[0]))
            runs.append(run)
    for places in in_twos(players, notes, "rows"):
        two = [(players[place].who, f"Row {players[place].cell.row.number}") for place in places]
        both = [Label(at) if each == Label() and len(players) > 2 else each for each, at in two]
        # The same two names again, further down, are more rounds of theirs.
        series = tuple(_key(each) if each.name else at for each, at in two)
        for cells in _side_by_side(*(runs[place] for place in places)):
            yield Meeting(list(map(Move, both, cells)), series)


def _one_choice(columns: Columns, lines: Sequence[Line]) -> Iterator[Meeting]:
    rounds: dict[tuple[str, int], list[tuple[Move, Cell | None]]] = defaultdict(list)
    taken: Counter[Label] = Counter()
    (index,) = columns.heads
    for line in lines:
        who = _player(columns, line)
        taken[_key(who)] += 1
        number = taken[_key(who)] if line.label.round is None else line.label.round
        move = Move(who, Cell(line.row.at(index), line.row, index))
        rounds[plain(who.pair), number].append((move, _result(columns, line.row)))
    arrival = {key: place for place, key in enumerate(taken)}
    for (pair, number), entries in rounds.items():
        moves = sorted((move for move, _ in entries), key=lambda move: arrival[_key(move.who)])
        results = list(
            {word(cell.text): cell for _, cell in entries if cell and cell.text}.values()
        )
        if len(moves) != 2:
            raise moves[-1].cell.fault(
                f"each round needs both players' choices, and round {number} has {len(moves)}: "
                "give each player a column, or each row a Name and a Pair"
            )
        if len(results) > 1:
            raise results[1].fault("the two players give different results")
        yield Meeting(moves, pair, number, results[0] if results else None)


def _meeting(
    columns: Columns, line: Line, heads: Sequence[Label], cells: Sequence[Cell], alone: bool
) -> Meeting:
    """A round of the two people whom a row names, or else of the two `heads`.

    Only a round that is `alone` in its row can have the row's number and result.
    """
    pair, people, both = line.label.pair, line.people, list(heads)
    if len(people) == 2:
        people = people[::-1] if _crossed(people, heads) else people
        both = [p.joined(Label(side=h.side)) for p, h in zip(people, heads, strict=True)]
    elif len(people) == 1 and people[0].side is not None:
        # A column headed Hider, say, names whichever of the two hid.
        (person,) = people
        same = [h.side == person.side or plain(h.name) == plain(person.name) for h in heads]
        if not any(same):
            raise line.row.fault(columns.of["name"][0], "this is neither player's name")
        both[same.index(True)] = person
    else:
        pair = f"{pair} {line.about.name}".strip()
        if pair != columns.block.pair:  # One heading, such as Player 1, serves many pairs.
            both = [h._replace(name=f"{pair}, {h.name}") if h.name else h for h in heads]
    both = [each._replace(pair=each.pair or pair) for each in both]
    result = _result(columns, line.row)
    if result and result.text and not alone:
        raise result.fault("one result cannot be for several rounds: give each round a row")
    series, number = (plain(pair), *map(_key, both)), line.label.round if alone else None
    return Meeting(list(map(Move, both, cells)), series, number, result)


def _crossed(people: Sequence[Label], heads: Sequence[Label]) -> bool:
    """Whether the first name goes with the second column of choices."""
    return any(
        (person.side is not None and (person.side == far.side or near.side == 1 - person.side))
        or (far.name and plain(far.name) == plain(person.name))
        for person, near, far in zip(people, heads, reversed(heads), strict=True)
    )


def _player(columns: Columns, line: Line) -> Label:
    """The one player whom a row is about. A partner's name says which pair they are in."""
    who, partner = line.label._replace(round=None), ""
    indices = sorted(columns.of["name"] + columns.of["partner"])
    for index, person in zip(indices, line.people, strict=True):
        if index in columns.of["partner"]:
            partner = person.name
        else:
            who = who.joined(person)
    return (
        who._replace(pair=" and ".join(sorted([who.name, partner], key=plain))) if partner else who
    )


def _key(who: Label) -> Label:
    return Label(plain(who.name), who.side, plain(who.pair))


def _cells(columns: Columns, row: Row, index: int) -> list[Cell]:
    return [Cell(part, row, index) for part in columns.words.choices_in(row.at(index))]


def _result(columns: Columns, row: Row) -> Cell | None:
    return next((Cell(row.at(index), row, index) for index in columns.of["result"]), None)


def _side_by_side(ones: list[Cell], others: list[Cell]) -> list[tuple[Cell, Cell]]:
    """Where one player's choices run out, their last cell is the one at fault."""
    ends = ones[-1]._replace(text=""), others[-1]._replace(text="")
    return [(a or ends[0], b or ends[1]) for a, b in zip_longest(ones, others)]
