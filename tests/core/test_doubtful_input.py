"""Input that is easy to misread gives the right value or says what to change, everywhere."""

import io
import pickle
import re
import tracemalloc
import warnings
from types import SimpleNamespace

import igraph as ig
import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy.cluster.hierarchy import linkage
from sklearn.cluster import HDBSCAN, AgglomerativeClustering, KMeans

import clusterviz as cv
from clusterviz import Clustering, Comparison
from tests.core.examples import close

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

Y = [0, 0, 0, 1, 1, 1]


def _of_comparison(comparison):
    return comparison.score("element"), comparison.notes


def _of_table(table):
    return table.scores["element"][0], table.notes


ENTRY_POINTS = {
    "compare": lambda a, b, **kw: _of_comparison(cv.compare(a, b, **kw)),
    "explore": lambda a, b, **kw: _of_comparison(cv.explore(a, b, **kw).comparison),
    "compare_many": lambda a, b, **kw: _of_table(cv.compare_many(a, [b], **kw)),
    "agreement": lambda a, b, **kw: (np.nanmean(cv.agreement(a, [b], **kw)), ()),
    "consistency": lambda a, b, **kw: (np.nanmean(cv.consistency([a, b], **kw)), ()),
}


@pytest.fixture(params=ENTRY_POINTS)
def read(request):
    """The element-centric score of two sides, and all that was said in notes or warnings."""

    def score_and_remarks(first, second, **options):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            score, notes = ENTRY_POINTS[request.param](first, second, **options)
        warned = [str(each.message) for each in caught if each.category is UserWarning]
        return score, " ".join([*notes, *warned])

    return score_and_remarks


def follow(advice, start, **names):
    """Run the code that a message gives, from `start` to the end of its sentence."""
    code = re.search(rf"{re.escape(start)}.*?(?=\.( |$)|, (or|and) )", str(advice))[0]
    return eval(code, {"np": np, "Clustering": Clustering, "Comparison": Comparison, **names})


def test_plain_input_draws_no_remark(read):
    for labels in (Y, list("aaabbb"), [("t", 0)] * 3 + [("t", 1)] * 3, ["NA"] * 3 + ["EU"] * 3):
        assert read(Y, labels) == (1, "")


@pytest.mark.parametrize("nodes", [[0, 1, 2, 3], list("abcd"), [(0, 0), (0, 1), (1, 0), (1, 1)]])
def test_igraph_vertices_are_matched_by_name(read, nodes):
    graph = nx.Graph([(nodes[0], nodes[2]), (nodes[1], nodes[3])])
    sets = list(nx.connected_components(graph))
    components = ig.Graph.from_networkx(graph).connected_components()
    assert read(sets, components) == read(components, sets) == (1, "")
    assert read(dict(zip(nodes, [0, 1, 0, 1], strict=True)), components) == (1, "")
    assert read(components.membership, components)[0] == 1


def test_two_graphs_with_their_vertices_in_another_order(read):
    first = ig.Graph.TupleList([("a", "b"), ("c", "d"), ("d", "e")])
    second = ig.Graph.TupleList([("e", "d"), ("d", "c"), ("b", "a")])
    clusterings = (
        first.connected_components(),
        Clustering.from_clusters(second.connected_components()),
    )
    assert read(*clusterings) == (1, "")


@pytest.mark.parametrize("kind", [float, int, bool, np.float32, np.bool_])
def test_a_weight_of_zero_is_no_membership(read, kind):
    no, yes = kind(0), kind(1)
    by_item = Clustering.from_memberships({"a": {0: yes, 1: no}, "b": {0: no, 1: yes}})
    by_cluster = Clustering.from_clusters([{"a": yes, "b": no}, {"a": no, "b": yes}])
    assert read({"a": 0, "b": 1}, by_item) == read({"a": 0, "b": 1}, by_cluster) == (1, "")


@pytest.mark.parametrize("make", [Clustering.from_memberships, Clustering.from_clusters])
def test_other_weights(make):
    with pytest.raises(ValueError, match=r"has 0\.7.*harden") as error:
        make({"a": {0: 0.7, 1: 0.3}})
    assert follow(error.value, "max(", weights={0: 0.3, 1: 0.7}) == 1
    with pytest.warns(UserWarning, match="3 counts as 1"):
        assert make({"a": {0: 3}}) == make({"a": [0]})
    assert make({"a": dict.fromkeys("xy")}) == make({"a": ["x", "y"]})


def test_items_with_only_zero_weights_are_unassigned():
    assert Clustering.from_clusters({"x": {"a": 1, "b": 0}}).labels == ["x", None]
    assert Clustering.from_memberships([{"x": 1}, {"x": 0}]).labels == ["x", None]


def test_weights_in_pairs_or_in_rows_of_a_frame():
    with pytest.warns(UserWarning, match="name and a weight"):
        Clustering.from_memberships([[(0, 0.9), (1, 0.1)], [(1, 1.0)]])
    with pytest.raises(ValueError, match="argmax"):
        Clustering.from_memberships(dict(pd.DataFrame([[0.9, 0.1], [0.2, 0.8]]).iterrows()))


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ([(0, 1, 2), (3, 4, 5)], "from_clusters"),
        ([range(3), range(3, 6)], "from_clusters"),
        ({"x": (0, 1), "y": (2,)}, "from_clusters"),
        ({"a": 0, "b": 0, "c": 1}.items(), "dict(pairs)"),
        (list(enumerate(Y)), "dict(pairs)"),
        (pd.Series(Y).to_frame().to_records(), "dict(pairs)"),
        (Clustering.from_clusters([[0, 1, 2], [2, 3, 4]]).to_pandas(), "from_memberships"),
    ],
)
def test_tuples_that_are_unlikely_labels(read, given, advice):
    assert advice in read(given, given)[1]


def test_from_labels_says_that_tuples_are_labels():
    assert len(Clustering.from_labels([(0, 1), (2, 3)])) == 2


@pytest.mark.parametrize(
    "make", [Clustering.from_labels, Clustering.from_clusters, Clustering.from_memberships]
)
def test_constructors_warn_of_a_dicts_items(make):
    with pytest.warns(UserWarning, match="dict"):
        make({"a": 0, "b": 0}.items())


def test_keys_that_differ_in_case_or_spaces(read):
    truth = dict(zip("abcdef", Y, strict=True))
    typed = dict(zip(["a", "b ", "C", "d", "e", "F"], Y, strict=True))
    with pytest.raises(ValueError, match="case or outer spaces, such as 'b' and 'b '") as error:
        read(truth, typed)
    assert "align=" not in str(error.value)
    for align in ("inner", "outer"):
        assert "case or outer spaces" in read(truth, typed, align=align)[1]


@pytest.mark.parametrize("align", ["inner", "outer"])
def test_aligning_says_how_many_items_it_affected(read, align):
    _, remarks = read(dict(enumerate(Y)), dict(enumerate(Y[:4])), align=align)
    assert f"align={align!r}" in remarks
    assert re.search("2 items only in the reference|lack 2 of the 6 items", remarks)


@pytest.mark.parametrize(
    ("labels", "noise", "remark"),
    [
        ([1, 1, "1", 2, 2, "2"], None, "differ only in type"),
        (["B", "B", "b ", "T", "T", "T"], None, "differ only in case or outer spaces"),
        (["B cell", "B\N{NO-BREAK SPACE}cell", "T", "T", "T", "T"], None, "how they are written"),
        (["0", "0", "–1", "1", "1", "1"], "-1", "pass noise=['-1', '–1']"),
        (["x", "x", "", "y", "y", "y"], None, "pass noise=''"),
        (["x", "x", "nan", "y", "y", "y"], None, "pass noise='nan'"),
        (["0.0", "0.0", "-1.0", "1.0", "1.0", "1.0"], -1, "pass noise=[-1, '-1.0']"),
        ([0, 0, -1, 1, 1, -1], None, "pass noise=-1"),
        ([0, 0, -1, 1, 1, -2], (-1, -2), "pass a list: noise=[-1, -2]"),
    ],
)
def test_doubtful_labels(read, labels, noise, remark):
    assert remark in read(Y, labels, noise=noise)[1]


def test_doubtful_labels_in_counts():
    assert "pass noise='nan'" in Comparison.from_counts([0, 1], ["x", "nan"], [5, 5]).notes[0]


def test_keys_that_reorder_the_positions(read):
    shuffled = {0: 0, 3: 1, 1: 0, 4: 1, 2: 0, 5: 1}
    for keyed in (shuffled, pd.Series(shuffled), {str(k): v for k, v in shuffled.items()}):
        assert "dict(enumerate(labels))" in read(Y, keyed)[1]
    assert read(dict(enumerate(Y)), shuffled) == (1, "")


@pytest.fixture(scope="module")
def hdbscan_labels():
    points = np.array([0, 0.1, 0.2, 9, 9.1, 9.2, np.inf, np.inf, np.nan, np.nan])[:, None]
    return HDBSCAN(min_cluster_size=3, copy=True).fit(points).labels_


def test_the_rows_that_hdbscan_rejects(read, hdbscan_labels):
    truth = [*Y, 2, 2, 3, 3]
    for noise in (None, -1):
        assert "pass noise=[-1, -2, -3]" in read(truth, hdbscan_labels, noise=noise)[1]
    for noise in ([-1, -2, -3], {-1, -2, -3}, np.array([-1, -2, -3])):
        score, remarks = read(truth, hdbscan_labels, noise=noise)
        assert score == close(0.8)
        assert "HDBSCAN" not in remarks
    assert Clustering.from_labels(hdbscan_labels, noise=[-2, -3]).labels[6:] == [None] * 4


def frame_of(truth, found):
    rows, columns = [0, 0, 0, 1, 1, 1, 2, 2, 2], [0, 1, 1, 2, 2, 0, 0, 0, 0]
    return pd.DataFrame({"truth": np.take(truth, rows), "found": np.take(found, columns)})


def complaint(table):
    """The error or, as warnings are errors here, the warning."""
    with pytest.raises((ValueError, UserWarning)) as caught:
        Comparison.from_table(table)
    return str(caught.value)


@pytest.mark.parametrize("truth", [[0, 1, 2], [10, 20, 50], ["B", "NK", "T"]])
@pytest.mark.parametrize("found", [[0, 1, 2], ["x", "y", "z"]])
def test_tables_that_hold_their_labels_in_a_column(truth, found):
    frame = frame_of(truth, found)
    right = close(cv.compare(frame.truth, frame.found).scores())
    crosstab = pd.crosstab(frame.truth, frame.found)
    saved = crosstab.to_csv()
    assert Comparison.from_table(pd.read_csv(io.StringIO(saved), index_col=0)).scores() == right
    for table, start in [
        (pd.read_csv(io.StringIO(saved)), "table.set_index"),
        (crosstab.reset_index(), "table.set_index"),
        (pl.read_csv(io.StringIO(saved)), "table.drop"),
        (pa.table(pl.read_csv(io.StringIO(saved))), "table.drop"),
    ]:
        assert "The column 'truth'" in (advice := complaint(table))
        assert Comparison.from_table(follow(advice, start, table=table)).scores() == right
    for table in (
        frame.value_counts().reset_index(),
        frame.groupby(["truth", "found"]).size().reset_index(),
        frame.value_counts().reset_index(name="cells"),
        pl.DataFrame(frame.to_dict("list")).group_by("truth", "found").len(),
    ):
        assert re.match("The column '(truth|found)'", advice := complaint(table))
        assert follow(advice, "Comparison.from_counts", table=table).scores() == right
    assert "from_counts" in complaint(frame.value_counts().to_frame())
    assert "unstack(fill_value=0)" in complaint(frame.value_counts())


@pytest.mark.parametrize(
    ("saved", "advice"),
    [
        ("t,0,1,Total\n0,1,2,3\n1,3,4,7", "last column, 'Total'"),
        ("t,0,1\n0,1,2\n1,3,4\nGrand Total,4,6", "last row, 'Grand Total'"),
        ('t,0,1\n0,"1,200",2\n1,3,4', "'1,200', '3'. Convert it to numbers"),
    ],
)
def test_tables_from_a_spreadsheet(saved, advice):
    assert advice in complaint(pd.read_csv(io.StringIO(saved), index_col=0))


def test_a_polars_table_with_a_column_for_noise():
    assert "noise='-1'" in complaint(pl.DataFrame({"-1": [5, 1], "0": [0, 4]}))


def test_frames_of_counts_alone_draw_no_warning():
    counts = [[5, 1, 0], [0, 7, 2], [1, 0, 9]]
    for table in (
        pd.DataFrame(counts),
        pd.DataFrame(counts, columns=["0", "1", "2"]),
        pd.DataFrame(counts, columns=list("abc")),
        pd.DataFrame(counts, index=list("xyz"), columns=pd.Index(list("lmn"), name="found")),
        pl.DataFrame(counts, orient="row"),
    ):
        assert Comparison.from_table(table).table.counts.toarray().tolist() == counts


def test_a_table_with_gaps_says_how_to_fill_them():
    frame = frame_of([0, 1, 2], [0, 1, 2])
    gaps = frame.value_counts().unstack()
    for table, start in [
        (gaps, "table.fillna"),
        (gaps.astype("Int64"), "table.fillna"),
        (gaps.to_numpy(), "np.nan_to_num"),
    ]:
        filled = follow(complaint(table), start, table=table)
        assert Comparison.from_table(filled).pairs == cv.compare(frame.truth, frame.found).pairs


def test_runs_in_the_columns_of_an_array():
    runs = np.random.default_rng(0).integers(3, size=(10_000, 5))
    for given in (runs, runs.tolist(), pd.DataFrame(runs.T)):
        with pytest.raises(ValueError, match=r"10,000 runs of 5 items.*transpose"):
            cv.consistency(given)
    for call in (cv.agreement, cv.compare_many):
        with pytest.raises(ValueError, match=r"transpose, runs\.T"):
            call(runs[:, 0], runs)
    with pytest.warns(UserWarning, match="transpose"):
        cv.consistency(runs[:8])
    assert len(cv.consistency(runs.T)) == 10_000


def test_runs_that_begin_with_a_column_of_item_names():
    with pytest.warns(UserWarning, match="The column 'cell' is read as a run"):
        cv.consistency(pd.DataFrame({"cell": list("abcdef"), "first": Y, "second": Y}))


def test_item_scores_come_with_their_items():
    runs = [[{"z", "y"}, {"a"}], [{"a", "z", "y"}]]
    expected = close({"a": 1 / 3, "y": 2 / 3, "z": 2 / 3})
    for scores in (cv.consistency(runs), cv.agreement(runs[0], runs[1:])):
        assert isinstance(scores, np.ndarray)
        assert dict(zip(scores.items, scores, strict=True)) == expected
        assert pickle.loads(pickle.dumps(scores)).to_pandas().to_dict() == expected
        assert not hasattr(np.sort(scores), "items")


def test_runs_on_subsamples_are_scored_pair_by_pair():
    runs = [{"a": 0, "b": 0, "c": 1}, {"d": 1, "c": 0, "b": 0}, {"a": 0, "b": 0, "e": 1}]
    with pytest.warns(UserWarning, match="lack 4 of the 5 items"):
        scores = cv.consistency(runs, align="inner")
    assert scores.to_pandas().to_dict() == close({"a": 1, "b": (0.5 + 1 + 1) / 3, "c": 0.5})


def test_a_categorical_comes_back_as_it_went_in():
    dtype = pd.CategoricalDtype(["T", "unused", "B"], ordered=True)
    column = pd.Series(["B", "T", None, "T"], index=list("wxyz"), dtype=dtype, name="cluster")
    for side in (
        Clustering.from_labels(column),
        cv.compare(pd.Series(0, index=column.index), column[::-1]).predicted,
        pickle.loads(pickle.dumps(cv.compare(column, column))).reference,
    ):
        pd.testing.assert_series_equal(side.to_pandas(), column)
    explorer = cv.explore([0, 0, 1, 1], column)
    explorer.move("w", "A")
    edited = explorer.predicted.to_pandas()
    assert list(edited.cat.categories) == ["T", "unused", "B", "A"]
    assert edited["w"] == "A"


@pytest.mark.parametrize("policy", ["singletons", "cluster"])
def test_unassigned_items_are_not_printed_as_clusters(policy):
    truth, found = [None, *[0] * 911], [-1, *range(11), *[-1] * 900]
    options = {"noise": -1, "unassigned": ("drop", policy)}
    for comparison in (
        cv.compare(truth, found, **options),
        Comparison.from_counts(truth, found, [1] * 912, **options),
    ):
        title = "911 items: 1 cluster in the reference, 11 clusters and 900 unassigned in the"
        assert title in repr(comparison)
        assert title in comparison._repr_html_()


POINTS = np.array([[0], [0.1], [0.3], [9], [9.1], [9.3]])
MODEL = AgglomerativeClustering(compute_distances=True).fit(POINTS)
TWO_COLUMNS = {"cell": range(6), "type": Y}


@pytest.mark.parametrize(
    ("given", "start"),
    [
        (np.reshape(Y, (2, 3)), "array.ravel"),
        (np.reshape(Y, (1, 2, 3)), "array.ravel"),
        (np.array([[0.8, 0.2], [0.3, 0.7]])[Y], "array.argmax"),
        (pd.DataFrame(TWO_COLUMNS)[::-1], "df.set_index"),
        (pl.DataFrame(TWO_COLUMNS)[::-1], "Clustering.from_labels"),
        (SimpleNamespace(communities=[[3, 4, 5], [0, 1, 2]]), "Clustering.from_clusters"),
        (MODEL.children_, "model.labels_"),
    ],
)
def test_the_edit_in_an_error_works(read, given, start):
    truth = dict(enumerate(Y))
    with pytest.raises((TypeError, ValueError)) as error:
        read(truth, given)
    edited = follow(error.value, start, array=given, df=given, result=given, model=MODEL)
    assert read(truth, edited) == (1, "")


@pytest.mark.parametrize("make", [Clustering.from_labels, Clustering.from_linkage])
def test_the_edit_for_a_tree_works(make):
    with pytest.raises(ValueError, match="children_") as error:
        make(MODEL.children_)
    tree = follow(error.value, "Clustering.from_linkage", model=MODEL)
    assert tree.to_pandas().to_numpy() == close(linkage(POINTS, "ward"))


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        (MODEL, "labels_"),
        (KMeans(), "fit_predict"),
        (nx.path_graph(6), "get_node_attributes"),
        (nx.path_graph(6).nodes(data="club"), r"dict\(pairs\)"),
        (linkage(POINTS), r"from_linkage\(array\)"),
        (ig.Graph.Ring(6).community_fastgreedy(), "as_clustering"),
    ],
)
def test_objects_that_hold_a_clustering(given, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        cv.compare(Y, given)


TICKS = pl.Series([0, 0, 1, 1, 1000, None])


@pytest.mark.parametrize(
    "column",
    [
        TICKS.cast(pl.Datetime("ns")),
        TICKS.cast(pl.Datetime("ns", "Europe/Paris")),
        TICKS.cast(pl.Duration("ns")),
        TICKS.cast(pl.Time),
        pa.array(TICKS.to_list(), pa.timestamp("ns")),
        pa.array(TICKS.to_list(), pa.time64("ns")),
    ],
)
def test_times_a_nanosecond_apart_are_told_apart(column):
    comparison = cv.compare([0, 0, 1, 1, 2, 3], column)
    assert comparison.score("ari") == 1
    assert comparison.predicted.labels[5] is None
    assert len(set(Clustering.from_labels([0, 1], items=column[1:3]).items)) == 2


@pytest.mark.parametrize("items", [None, list("abcdef"), [5, 4, 3, 2, 1, 0]])
def test_the_explorer_moves_what_np_where_finds(items):
    explorer = cv.explore(Clustering.from_labels(Y, items=items))
    explorer.move(np.where(np.arange(6) < 2), 7)
    assert explorer.predicted.labels == [7, 7, 0, 1, 1, 1]
    with pytest.raises(ValueError, match="ravel"):
        explorer.move(np.where(np.eye(2)), 7)
    with pytest.raises(ValueError, match="no position 6"):
        explorer.move(np.where(np.ones(7)), 7)


def test_the_explorer_keeps_all_its_noise_labels():
    explorer = cv.explore(Y, [0, 0, -1, 1, 1, -2], noise=[-1, -2])
    explorer.move(0, -2)
    assert explorer.predicted.labels == [None, 0, None, 1, 1, None]
    explorer.predicted = [-2, -1, 0, 1, 1, -3]
    assert explorer.predicted.labels == [None, None, 0, 1, 1, -3]
    assert "noise=[-1, -2, -3]" in explorer.comparison.notes[-1]


def peak_megabytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def test_evaluation_refuses_clusters_that_all_meet():
    star = [[0, i] for i in range(1, 20_000)]
    with pytest.raises(cv.TooLargeError, match="399,960,001 cells"):
        cv.evaluation(star, star, 10**6)


def test_millions_of_counted_singletons_are_shown_without_listing_them():
    comparison = Comparison.from_counts([0, 0, 1], [0, None, 1], [10, 49_000_000, 10])
    plt.close(comparison.plot())  # Loads the fonts, whose memory is not in question.
    assert peak_megabytes(lambda: (plt.close(comparison.plot()), repr(comparison.table))) < 50
    rows = [line.split() for line in repr(comparison.table).splitlines()[2:4]]
    assert rows == [["0", "10", "0", *["1"] * 10], ["1", "0", "10", *["0"] * 10]]
