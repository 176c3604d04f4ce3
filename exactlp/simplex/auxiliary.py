"""Two programmes that always have an optimum, and settle whether another one does."""

from dataclasses import replace

import numpy as np

from exactlp.algebra.arrays import Array, integers
from exactlp.algebra.sparse import Sparse
from exactlp.simplex.model import Model


def elastic(model: Model, units: Array) -> Model:
    """Minimise the rows' total violation, each measured in its unit. The duals are a Farkas vector.

    The new columns come between the model's columns and its rows.
    """
    matrix, width = model.matrix, model.width
    raised, lowered = np.flatnonzero(model.has_lower[width:]), np.flatnonzero(model.has_upper[width:])
    rows, entries = np.append(raised, lowered), np.append(units[raised], -units[lowered])
    stretched = Sparse.of(
        (matrix.shape[0], width + len(rows)),
        (matrix.rows, matrix.columns, matrix.values),
        (rows, width + np.arange(len(rows)), entries),
    )

    def widen(values: Array, new: object) -> Array:
        return np.concatenate([values[:width], np.full(len(rows), new, values.dtype), values[width:]])

    bounds = widen(model.lower, 0), widen(model.upper, 0)
    present = widen(model.has_lower, True), widen(model.has_upper, False)
    return Model(stretched, widen(model.costs * 0, 1), 1, *bounds, *present, model.denominator)


def directions(model: Model) -> Model:
    """Minimise the costs over the directions that no bound stops, within the unit box."""
    column = np.arange(len(model.costs)) < model.width
    return replace(
        model,
        lower=integers(-1 * (column & ~model.has_lower)),
        upper=integers(1 * (column & ~model.has_upper)),
        has_lower=model.has_lower | column,
        has_upper=model.has_upper | column,
        denominator=1,
    )
