"""Two clusterings of the same items, and everything that can be asked about them."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from clusterviz import chance
from clusterviz.clustering import Clustering, structure_of
from clusterviz.compared import Compared, per_item
from clusterviz.counts import Tally, tally_columns, tally_matrix
from clusterviz.inputs import read_side, read_sides
from clusterviz.measures import MeasureLike, applicable_defaults, keyed, measure
from clusterviz.measures.element import item_scores
from clusterviz.measures.explanation import Explanation
from clusterviz.notes import label_notes, unassigned_notes
from clusterviz.selection import unassigned_items
from clusterviz.structures import Cover, FloatArray, Hierarchy, Partition
from clusterviz.summary import summarise
from clusterviz.table import Pairs, Table, count_pairs
from clusterviz.unassigned import DEFAULT_POLICY, Policy, apply_policy, read_policy
from clusterviz.values import pick

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from clusterviz.crosscheck import Report


def compare(
    reference: Any,
    predicted: Any,
    *,
    noise: Hashable = None,
    unassigned: str | tuple[str, str] = DEFAULT_POLICY,
    align: str = "strict",
) -> Comparison:
    """Compare two clusterings of the same items.

    Parameters
    ----------
    reference, predicted : labels, sequence of sets or Clustering
        One label per item in a list, array or column; labels keyed by item in a Series or dict;
        sets of items, which may overlap; or a clusterviz, igraph or clusim clustering.
    noise : hashable, optional
        A label that means unassigned, as None and NaN do. DBSCAN uses -1. It matches no cluster
        that came without a name, such as a set of items.
    unassigned : {"drop", "singletons", "cluster"}, or a pair for the two sides
        By default an item with no reference label is dropped, and one that the prediction left
        out is a singleton, so that skipping hard items earns no perfect score.
    align : {"strict", "inner", "outer"}
        If keyed sides have different items: raise an error, keep the shared items, or count the
        others as unassigned.

    Examples
    --------
    >>> compare([0, 0, 1, 1], [0, 0, 1, 2]).pairs
    Pairs(tp=1, fp=0, fn=1, tn=4)
    >>> compare({"a": 0, "b": 0, "c": 1}, [{"c"}, {"b", "a"}]).score("ari")
    1.0
    """
    policy = read_policy(unassigned)
    given = read_side(reference, noise=noise)
    sides = read_sides(given, read_side(predicted, noise=noise), align=align)
    first, second = map(structure_of, sides)
    left_out = unassigned_items(first), unassigned_items(second)
    scored, kept = apply_policy((first, second), left_out, policy)
    return _assemble(
        unassigned=policy,
        _given_reference=given,
        _sides=sides,
        _scored=scored,
        _kept=kept,
        _kinds=frozenset(map(type, scored)),
        _names=tuple(() if isinstance(side, Hierarchy) else side.names for side in scored),
        _n_unassigned=tuple(map(len, left_out)),
    )


class Comparison(Compared):
    """The immutable result of `compare`. Each value is worked out when first asked for.

    A measure is given as its name, the result of `measure`, or a function from a Comparison to
    a number.

    Attributes
    ----------
    unassigned : (str, str)
        The policy for the unassigned items of the reference and of the prediction.

    Examples
    --------
    >>> compare([1, 1, 1, 2, 2, 2, 3, 3, 3], [1, 2, 2, 3, 3, 1, 1, 1, 1])
    9 items: 3 clusters in the reference, 3 clusters in the prediction
      fmi      0.481  Fowlkes-Mallows index
      nmi      0.545  Normalised mutual information
      mcc      0.272  Matthews correlation coefficient
      element  0.541  Element-centric similarity
    Pairs: TP 5, FP 7, FN 4, TN 20
    """

    unassigned: Policy

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("Make a Comparison with compare, Comparison.from_table or from_counts.")

    @staticmethod
    def from_table(
        matrix: Any, *, noise: Hashable = None, unassigned: str | tuple[str, str] = DEFAULT_POLICY
    ) -> Comparison:
        """Read a contingency table whose rows are the reference clusters.

        It may be nested lists, an array, a sparse matrix or a DataFrame, whose labels are kept.
        `noise` and `unassigned` are as in `compare`.

        Examples
        --------
        >>> Comparison.from_table([[2, 0, 0], [0, 1, 1]]).score("element")
        0.75
        """
        policy = read_policy(unassigned)
        return _from_tally(tally_matrix(matrix, noise, policy), policy)

    @staticmethod
    def from_counts(
        reference: Any,
        predicted: Any,
        counts: Any,
        *,
        noise: Hashable = None,
        unassigned: str | tuple[str, str] = DEFAULT_POLICY,
    ) -> Comparison:
        """Read the columns of ``SELECT reference, predicted, count(*) ... GROUP BY 1, 2``.

        NULL groups are unassigned, and repeated groups add up. `noise` and `unassigned` are as
        in `compare`.

        Examples
        --------
        >>> Comparison.from_counts(["a", "b", "b"], [0, 1, None], [4 * 10**9, 2, 5]).pairs.tp
        7999999998000000001
        """
        policy = read_policy(unassigned)
        return _from_tally(tally_columns(reference, predicted, counts, noise, policy), policy)

    @property
    def reference(self) -> Clustering:
        """The reference, aligned with the prediction and with its unassigned items."""
        return per_item(self._sides)[0]

    @property
    def predicted(self) -> Clustering:
        """The prediction, aligned with the reference and with its unassigned items."""
        return per_item(self._sides)[1]

    @cached_property
    def items(self) -> Sequence[Hashable]:
        """The items that are scored, in the reference's order. Dropped items are not in it."""
        items = self.reference.items
        return items if self._kept is None else pick(items, self._kept)

    @cached_property
    def pairs(self) -> Pairs:
        """The counts `tp`, `fp`, `fn` and `tn` of unordered pairs of items."""
        if self._kinds != {Partition}:
            raise ValueError(
                "Pair counts need two partitions, but here clusters overlap or nest. "
                f"Use a measure that applies: {', '.join(applicable_defaults(self))}."
            )
        return count_pairs(self._contingency)

    @cached_property
    def table(self) -> Table:
        """The contingency table: sparse `counts`, `rows`, `columns` and `to_pandas()`."""
        return Table(self._contingency, *self._names, overlapping=Cover in self._kinds)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """What to know about how the input was read, such as how many items were unassigned."""
        return (*unassigned_notes(self._n_unassigned, self.unassigned), *label_notes(self._names))

    def score(self, name: MeasureLike, **options: Any) -> float:
        """One score, or NaN if it is undefined, in which case `explain` says why.

        Examples
        --------
        >>> compare([0, 0, 1, 1], [0, 0, 1, 2]).score("nmi", average="min")
        1.0
        """
        return measure(name, **options)(self)

    def scores(self, *names: MeasureLike) -> dict[str, float]:
        """Several scores: by default fmi, nmi, mcc and element, or all that apply if those do not.

        Examples
        --------
        >>> compare([0, 0, 1, 1], [0, 0, 1, 2]).scores("jaccard", "vi")
        {'jaccard': 0.5, 'vi': 0.5}
        """
        return {key: m(self) for key, m in keyed(names or applicable_defaults(self)).items()}

    def explain(self, name: MeasureLike, **options: Any) -> Explanation:
        """A measure's formula with this comparison's numbers in it, as a string.

        Examples
        --------
        >>> compare([0, 0, 1, 1], [0, 0, 1, 2]).explain("jaccard")
        TP / (TP+FP+FN) = 1 / (1 + 0 + 1) = 0.500
        """
        return measure(name, **options)._explain(self)

    def element_scores(self, alpha: float = 0.9, r: float = 1.0) -> FloatArray:
        """Each item's element-centric similarity, in the order of `items`.

        Parameters
        ----------
        alpha : float between 0 and 1
            How far influence spreads through overlapping clusters. Partitions ignore it.
        r : float
            A zoom on a hierarchy: positive weights the small clusters, negative the large ones.

        Examples
        --------
        >>> compare([0, 0, 1, 1], [0, 0, 1, 2]).element_scores().tolist()
        [1.0, 1.0, 0.5, 0.5]
        """
        options = measure("element", alpha=alpha, r=r).options
        return self._once(item_scores, options["alpha"], options["r"]).copy()

    def expected(
        self,
        name: MeasureLike,
        *,
        model: str = "perm",
        one_sided: bool = False,
        samples: int = 1000,
        seed: chance.Seed = None,
    ) -> float:
        """The mean score of random clusterings.

        Parameters
        ----------
        model : {"perm", "num", "all"}
            Keep the cluster sizes, keep the number of clusters, or draw from all partitions.
        one_sided : bool
            Hold the reference fixed, and draw only the prediction.
        samples, seed
            For measures without an exact formula. Draws with an undefined score are left out.

        Examples
        --------
        >>> round(compare([0, 0, 1, 1], [0, 0, 1, 2]).expected("rand"), 3)
        0.611
        """
        return chance.expected(self, measure(name), model, one_sided, samples, seed)

    def adjusted(
        self,
        name: MeasureLike,
        *,
        model: str = "perm",
        one_sided: bool = False,
        samples: int = 1000,
        seed: chance.Seed = None,
    ) -> float:
        """``(score - expected) / (best - expected)``, with the options of `expected`.

        Examples
        --------
        >>> round(compare([0, 0, 1, 1], [0, 0, 1, 2]).adjusted("rand"), 3)
        0.571
        """
        return chance.adjusted(self, measure(name), model, one_sided, samples, seed)

    def crosscheck(self) -> Report:
        """Run clusim and scikit-learn on the same input, and give a verdict on each score."""
        from clusterviz.crosscheck import Report, rows

        return Report(rows(self))

    def plot(self, **kwargs: Any) -> Figure:
        """Draw both clusterings, the pair counts and the scores with matplotlib."""
        from clusterviz.plot import overview

        return overview(self, **kwargs)

    def _redrawn(self, reference: Clustering, predicted: Clustering) -> Comparison:
        return compare(reference, predicted, unassigned=self.unassigned)

    def __repr__(self) -> str:
        return summarise(self).text()

    def _repr_html_(self) -> str:
        return summarise(self).html()


def _assemble(**fields: Any) -> Comparison:
    comparison = object.__new__(Comparison)
    vars(comparison).update(fields, _results={})
    return comparison


def _from_tally(tally: Tally, policy: Policy) -> Comparison:
    return _assemble(
        unassigned=policy,
        _given_reference=None,
        _sides=None,
        _scored=None,
        _kept=None,
        _kinds=frozenset([Partition]),
        _names=tally.names,
        _n_unassigned=tally.n_unassigned,
        _contingency=tally.contingency,
    )
