"""In the browser, the few calls of `highspy` that gamelib makes, on HiGHS as WebAssembly."""

from collections.abc import Iterable
from enum import IntEnum
from types import SimpleNamespace
from typing import Any

from js import Object  # type: ignore[import-not-found]
from pyodide.ffi import to_js  # type: ignore[import-not-found]

from book._live.browser.notebook import Wait

try:
    import highs_js  # type: ignore[import-not-found]
except ImportError:
    raise Wait from None

HighsSolution = SimpleNamespace
ObjSense = IntEnum("ObjSense", {"kMinimize": 1, "kMaximize": -1})
HighsModelStatus = IntEnum("HighsModelStatus", {"kOptimal": 7, "kInfeasible": 8})


class HighsLp(SimpleNamespace):
    def __init__(self) -> None:
        super().__init__(a_matrix_=SimpleNamespace(), sense_=ObjSense.kMinimize)


class Highs:
    def __init__(self) -> None:
        self.model = model = highs_js.createModel()
        self.setOptionValue, self.run = model.options.set, model.run
        self.getModelStatus, self.getObjectiveValue = model.getModelStatus, model.getObjectiveValue
        self.changeColBounds, self.changeRowBounds = model.changeColBounds, model.changeRowBounds

    def __del__(self) -> None:
        self.model.dispose()  # JavaScript's collector would not free it.

    def passModel(self, lp: HighsLp) -> None:
        size = {"numCols": lp.num_col_, "numRows": lp.num_row_}
        matrix = _object(
            **size,
            format="csc",
            starts=_numbers(lp.a_matrix_.start_),
            indices=_numbers(lp.a_matrix_.index_),
            values=_numbers(lp.a_matrix_.value_),
        )
        model = _object(
            **size,
            sense=int(lp.sense_),
            colCost=_numbers(lp.col_cost_),
            colLower=_numbers(lp.col_lower_),
            colUpper=_numbers(lp.col_upper_),
            rowLower=_numbers(lp.row_lower_),
            rowUpper=_numbers(lp.row_upper_),
            matrix=matrix,
        )
        self.model.passModel(model)

    def changeColsCost(self, count: int, columns: Any, costs: Any) -> None:
        self.model.changeColsCost(_object(kind="set", indices=_numbers(columns)), _numbers(costs))

    def changeColsBounds(self, count: int, columns: Any, lower: Any, upper: Any) -> None:
        if count:
            chosen = _object(kind="set", indices=_numbers(columns))
            self.model.changeColsBounds(chosen, _numbers(lower), _numbers(upper))

    def getSolution(self) -> HighsSolution:
        found = self.model.getSolution()
        return HighsSolution(
            col_value=found.colValue.to_py().tolist(),
            col_dual=found.colDual.to_py().tolist(),
            row_value=found.rowValue.to_py().tolist(),
            row_dual=found.rowDual.to_py().tolist(),
        )


def _numbers(values: Iterable[float]) -> Any:
    return to_js([float(value) for value in values])


def _object(**fields: object) -> Any:
    return to_js(fields, dict_converter=Object.fromEntries)
