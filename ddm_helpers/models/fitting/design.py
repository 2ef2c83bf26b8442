"""Which parameters a fit frees, and how the columns of the trials bear on them.

Every free parameter is a design matrix times its coefficients. The matrix is the product of a
formula's columns, an indicator for each condition of `by`, and the column of `drift_per`.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .. import validate
from ..ddm import DDM, PARAMETERS
from .derivatives import FLAT

MOST_COEFFICIENTS = 200
_MOST_ENTRIES = 3 * 10**8  # of one matrix: 2.4 GB
Table = Any  # a DataFrame, or a dict of columns


class Term:
    """The design of one parameter, as learnt from the fitted trials."""

    def __init__(
        self,
        name: str,
        trials: pd.DataFrame,
        *,
        by: Sequence[str] = (),
        formula: str | None = None,
        per: str | None = None,
    ) -> None:
        self.name, self.by, self.per = name, list(by), per
        self._formula = _Formula(name, formula, trials) if formula else None
        self.regressors = self._formula.columns if self._formula else []
        self.columns = [*by, *self.regressors, *([per] if per else [])]
        self._values = [pd.Index(pd.factorize(labels(trials, c), sort=True)[1]) for c in by]
        self._cells = np.unique(self._codes(trials)) if by else np.zeros(1, int)
        slopes = self._formula.names if self._formula else [""]
        if (count := self._cells.size * len(slopes)) > MOST_COEFFICIENTS:
            raise ValueError(
                f"{', '.join(self.columns)} would give {name} {count:,} values, and the limit is "
                f'{MOST_COEFFICIENTS}. For a continuous column use a formula, as in {name}="'
                f'{self.columns[0]}". For subjects use each= or ddm.fit_group.'
            )
        if count * len(trials) > _MOST_ENTRIES:
            raise ValueError(
                f"{count} values of {name} over {len(trials):,} trials need too much memory. "
                "Fit the conditions one at a time, with each=."
            )
        places = np.unravel_index(self._cells, [len(v) for v in self._values]) if by else ()
        cells = zip(*(v[p] for v, p in zip(self._values, places, strict=True)), strict=True)
        parts = [[*map(str, cell), slope] for cell in (cells if by else [()]) for slope in slopes]
        inside = (", ".join(filter(None, part)) for part in parts)
        self.labels = [f"{name}[{text}]" if text else name for text in inside]

    def matrix(self, table: Table) -> np.ndarray | None:
        """A row for each coefficient and a column for each trial, or None for one constant."""
        matrix = self._formula.matrix(table) if self._formula else None
        if self.by:
            cells = (self.cell(table) == np.arange(self._cells.size)[:, None]).astype(float)
            matrix = cells if matrix is None else np.vstack(list(cells[:, None] * matrix))
        if self.per:
            strength = numbers(table, self.per)
            validate.every(self.per, strength, np.isfinite(strength), "a number in every trial")
            matrix = strength[None] if matrix is None else matrix * strength
        return matrix

    def cell(self, table: Table) -> np.ndarray:
        """For each trial, the number of its condition."""
        codes = self._codes(table)
        if (unseen := ~np.isin(codes, self._cells)).any():
            row = unseen.argmax()
            values = (f"{c} = {pd.Series(table[c]).tolist()[row]!r}" for c in self.by)
            raise ValueError(f"The fit had no trials with {' and '.join(values)}")
        return np.searchsorted(self._cells, codes)

    def _codes(self, table: Table) -> np.ndarray:
        pairs = zip(self._values, self.by, strict=True)
        codes = np.array([values.get_indexer(labels(table, name)) for values, name in pairs])
        joint = np.ravel_multi_index(tuple(codes), [len(v) for v in self._values], mode="clip")
        return np.where((codes < 0).any(axis=0), -1, joint)


class Design:
    """The `terms` of all free parameters. Their coefficients stand in one vector, in order.

    `others` have matrices but no coefficients: a fixed drift with `drift_per`, and a free lapse.
    """

    def __init__(self, terms: Sequence[Term], others: Sequence[Term] = ()) -> None:
        self.terms, self.others = ({term.name: term for term in some} for some in (terms, others))
        self._all = self.terms | self.others
        self.labels = [label for term in terms for label in term.labels]
        self.names = [term.name for term in terms for _ in term.labels]
        self.columns = list(dict.fromkeys(c for term in self._all.values() for c in term.columns))
        self.drift_per = self._all["drift"].per if "drift" in self._all else None
        self.by = list(dict.fromkeys(column for term in terms for column in term.by))
        # The coefficients of the plain model come first, and those of its extensions after them.
        self.n_plain = sum(name in FLAT for name in self.names)
        self.places = {
            name: slice(first := self.names.index(name), first + len(term.labels))
            for name, term in self.terms.items()
        }

    def matrices(self, table: Table) -> dict[str, Any]:
        return {name: term.matrix(table) for name, term in self._all.items()}

    def fixed(self, values: Mapping[str, Any], matrices: Mapping[str, Any]) -> dict[str, Any]:
        """The fixed values for these trials."""
        scaled = {"drift": values["drift"] * matrices["drift"][0]} if "drift" in self.others else {}
        return {**values, **scaled}

    def linear(self, x: np.ndarray, matrices: Mapping[str, Any]) -> dict[str, np.ndarray]:
        """For each parameter, its matrix applied to each row of coefficients in `x`."""
        return {
            name: x[:, place] if matrices[name] is None else x[:, place].dot(matrices[name])
            for name, place in self.places.items()
        }

    def reported(self, x: np.ndarray, noise: float) -> tuple[np.ndarray, np.ndarray]:
        """Searched coefficients in their parameters' own units, and the slope of that change."""
        powers = np.array([PARAMETERS[name].power or 1 for name in self.names])
        units = np.array([noise if PARAMETERS[name].evidence else 1 for name in self.names])
        x = np.where([PARAMETERS[name].power for name in self.names], np.abs(x), x)
        return units * x**powers, units * powers * x ** (powers - 1)

    def model(self, values: np.ndarray, fixed: Mapping[str, Any], at: Mapping[str, Any]) -> DDM:
        """From reported coefficients, and a value or an array for each column."""
        terms = [term for term in self._all.values() if term.name in PARAMETERS]
        columns = list(dict.fromkeys(column for term in terms for column in term.columns))
        if missing := [name for name in columns if name not in at]:
            example = ", ".join(f"{name}=..." for name in sorted(missing))
            raise ValueError(f"The model differs by condition. Say which: model({example})")
        given = np.broadcast_arrays(*(np.atleast_1d(at[name]) for name in columns))
        matrices = {
            term.name: term.matrix(dict(zip(columns, given, strict=True))) for term in terms
        }
        found: dict[str, Any] = self.fixed(fixed, matrices) | self.linear(values[None], matrices)
        for name in matrices:
            own = np.ravel(found[name])
            found[name] = own if own.size > 1 else own[0]
        return DDM(**found)


class _Formula:
    """A patsy formula, whose errors name the parameter and the column."""

    def __init__(self, name: str, text: str, trials: pd.DataFrame) -> None:
        import patsy  # on use: most fits need none

        self._asked = f"{name}={text!r}"
        if re.fullmatch(r"\s*-?(\d*\.\d+|[2-9]\d*)\s*", text):
            raise TypeError(f"{name} must be one number, without quotes; got {text!r}")
        self._text = text = re.sub(rf"^\s*{name}\s*~", "", text)
        self.columns = named_in(text, trials)
        if outcomes := {"rt", "choice"} & set(self.columns):
            raise ValueError(f"{self._asked} uses {outcomes.pop()}, which is what a fit predicts")
        self._table = self._checked(trials)
        try:
            self.names = [name.replace("Intercept", "") for name in self._info.column_names]
        except (patsy.PatsyError, SyntaxError) as error:
            raise ValueError(
                f"Cannot read {self._asked}: {error.args[0]}. The columns are "
                f"{list(trials.columns)}. Write a name with spaces or dots as Q('the name')."
            ) from None
        if not self.names:
            raise ValueError(f"{self._asked} has no terms. To fix it at 0, pass {name}=0.")
        if len(self.names) > MOST_COEFFICIENTS:
            return  # the Term refuses it
        self._matrix = matrix = self._applied(self._table)
        # The diagonal of R is what is left of each column once those before it are taken out.
        left = np.abs(np.diag(np.linalg.qr(matrix.T, mode="r")))
        spare = left <= 1e-8 * np.linalg.norm(matrix, axis=1)[: left.size]
        if spare.any():
            raise ValueError(
                f"In {self._asked}, {self.names[spare.argmax()]} is constant or follows from the "
                "other terms, so its effect cannot be told from theirs. Leave it out."
            )

    @cached_property
    def _info(self) -> Any:
        import patsy

        known = patsy.EvalEnvironment([{"np": np}])
        with np.errstate(all="ignore"):
            return patsy.incr_dbuilder(self._text, lambda: [self._table], known, "raise")

    def __getstate__(self) -> dict[str, Any]:
        """patsy's part cannot be pickled or copied, and is made again on use."""
        return {name: value for name, value in vars(self).items() if name != "_info"}

    def matrix(self, table: Table) -> np.ndarray:
        table = self._checked(table)
        return self._matrix if table.equals(self._table) else self._applied(table)

    def _applied(self, table: pd.DataFrame) -> np.ndarray:
        import patsy

        keep = patsy.NAAction(NA_types=[])  # a NaN is refused below, with its term's name
        try:
            with np.errstate(all="ignore"):
                made = patsy.build_design_matrices([self._info], table, keep)[0]
        except patsy.PatsyError as error:
            raise ValueError(f"Cannot apply {self._asked}: {error.message}") from None
        matrix = np.ascontiguousarray(np.asarray(made).T)
        for name, row in zip(self.names, matrix, strict=True):
            validate.every(f"In {self._asked}, {name}", row, np.isfinite(row), "finite")
        return matrix

    def _checked(self, table: Table) -> pd.DataFrame:
        """With numpy's own types, and no unsigned integers, whose differences would wrap round."""
        rows = (
            len(table) if isinstance(table, pd.DataFrame) else len(next(iter(table.values()), [0]))
        )
        plain = {}
        for name in self.columns:
            column = pd.Series(labels(table, name))
            if isinstance(column.dtype, pd.CategoricalDtype):
                plain[name] = column.cat.remove_unused_categories().array
            else:
                plain[name] = column.to_numpy(np.int64 if column.dtype.kind == "u" else None)
        return pd.DataFrame(plain, index=range(rows))


def named_in(formula: str, trials: pd.DataFrame) -> list[str]:
    words = {*re.findall(r"\w+", formula), *re.findall(r"""['"](.*?)['"]""", formula)}
    return [column for column in trials.columns if column in words] if words else []


def labels(table: Table, name: str) -> Any:
    """A column with no gaps. An empty cell would drop its trial without a word."""
    if (empty := pd.isna(_column(table, name))).any():
        raise ValueError(f"{name} is empty in {empty.sum()} trials. Fill it in, or leave them out.")
    return table[name]


def numbers(table: Table, name: str) -> np.ndarray:
    column = _column(table, name)
    if isinstance(column, pd.Series):
        plain = isinstance(column.dtype, np.dtype) and column.dtype != object
        column = column.to_numpy() if plain else column.to_numpy(object, na_value=np.nan)
    return validate.numbers(name, column)


def _column(table: Table, name: str) -> Any:
    if name not in table:
        raise ValueError(f"The trials have no column {name!r}; they have {list(table)}")
    return table[name]
