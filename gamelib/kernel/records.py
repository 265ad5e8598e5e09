"""Records: named fields of fixed size that read the same compiled and uncompiled."""

from functools import cache
from typing import Annotated, Any, NamedTuple, Self, TypeVar, get_args, get_origin, get_type_hints

from gamelib.kernel.compiling import COMPILING

_DTYPES: dict[type, str] = {bool: "?", float: "f8"}


class Shape:
    """The lengths of a list field, outermost first, and the numpy type of its items."""

    def __init__(self, *lengths: int, dtype: str | None = None) -> None:
        self.lengths = lengths
        self.dtype = dtype


class Record:
    """A base for an engine's state. Annotate the fields, and call `new` for a zeroed record.

    A field is an `int`, a `float`, a `bool`, another record, or lists of one of these with a
    `Shape`. Assign to numbers only: fill a list item by item, and a record with `copy_into`.
    """

    @classmethod
    def new(cls) -> Self:
        """A numpy record when compiling, and otherwise a plain object that holds lists."""
        kind: type = cls
        record: Self
        if COMPILING:
            import numpy as np

            record = np.zeros(1, _dtype(kind))[0]
        else:
            record = cls()
            for field in _fields(kind):
                setattr(record, field.name, _zeros(field.kind, field.shape.lengths))
        return record


AnyRecord = TypeVar("AnyRecord", bound=Record)


def copy_into(target: AnyRecord, source: AnyRecord) -> None:
    """Make `target` equal to `source`, sharing nothing with it."""
    if COMPILING:
        _copy_fields(target, source)
        return
    record: type = type(source)
    for name, kind, shape in _fields(record):
        if shape.lengths or issubclass(kind, Record):
            _copy_items(getattr(target, name), getattr(source, name))
        else:
            setattr(target, name, getattr(source, name))


def _copy_fields(target: Any, source: Any) -> None:
    for name in source.dtype.names:
        target[name] = source[name]


def _copy_items(target: Any, source: Any) -> None:
    if isinstance(source, Record):
        copy_into(target, source)
    elif isinstance(source[0], (list, Record)):
        for into, item in zip(target, source, strict=True):
            _copy_items(into, item)
    else:
        target[:] = source


class _Field(NamedTuple):
    name: str
    kind: type
    shape: Shape


@cache
def _fields(record: type) -> list[_Field]:
    fields = []
    for name, hint in get_type_hints(record, include_extras=True).items():
        kind, shape = get_args(hint) if get_origin(hint) is Annotated else (hint, Shape())
        depth = 0
        while get_origin(kind) is list:
            kind, depth = get_args(kind)[0], depth + 1
        if depth != len(shape.lengths) or not issubclass(kind, (int, float, Record)):
            raise TypeError(
                f"{record.__name__}.{name} must be a number, a record, or lists of them "
                "with a Shape that gives one length a list"
            )
        fields.append(_Field(name, kind, shape))
    return fields


def _zeros(kind: type, lengths: tuple[int, ...]) -> Any:
    if len(lengths) == 1 and not issubclass(kind, Record):
        return [_zeros(kind, ())] * lengths[0]
    if lengths:
        return [_zeros(kind, lengths[1:]) for _ in range(lengths[0])]
    if issubclass(kind, Record):
        return kind.new()
    return kind() if kind in (bool, float) else 0


@cache
def _dtype(record: type) -> Any:
    """The record's layout, as a numpy type whose fields are attributes in Python too."""
    import numpy as np

    layout, attributes, size = {}, {}, 0
    for name, kind, shape in _fields(record):
        nested = issubclass(kind, Record)
        item = _dtype(kind) if nested else shape.dtype or _DTYPES.get(kind, "i8")
        if kind is bool and shape.lengths:
            item = "i1"  # numba has no lists of booleans in a record
        field = np.dtype((item, shape.lengths))
        layout[name] = (field, size)
        size += -(-field.itemsize // 8) * 8  # every field starts on a word
        attributes[name] = _attribute(name, is_number=not nested and not shape.lengths)
    formats, offsets = zip(*layout.values(), strict=True)
    spec = {"names": list(layout), "formats": formats, "offsets": offsets, "itemsize": size}
    scalar: Any = type(record.__name__, (np.void,), attributes)
    return np.dtype((scalar, spec))


def _attribute(name: str, *, is_number: bool) -> property:
    def read(record: Any) -> Any:
        return record[name].item() if is_number else record[name]

    def write(record: Any, value: Any) -> None:
        record[name] = value

    return property(read, write)
