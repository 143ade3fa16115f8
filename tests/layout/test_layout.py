import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import cdist, pdist

import clusterviz as cv
from clusterviz.clustering import structure_of
from clusterviz.layout import lay_out
from clusterviz.layout.board import ITEM_RADIUS, WIDTH
from clusterviz.layout.overlaps import overlaps
from clusterviz.layout.palette import CLUSTER_COLOURS, ink


def boards(reference, predicted, **options):
    comparison = cv.compare(reference, predicted, unassigned="singletons")
    return lay_out(*map(structure_of, (comparison.reference, comparison.predicted)), **options)


def assert_tidy(board):
    """Items are on the board and apart, and each is inside its own bubble and no other."""
    radius = ITEM_RADIUS * board.spacing
    assert ((board.xy >= radius) & (board.xy <= np.array([WIDTH, board.height]) - radius)).all()
    assert pdist(board.xy).min(initial=np.inf) >= 1.25 * radius
    if board.style == "bubbles":
        inside = cdist(board.xy, board.centres) < board.radii
        assert (inside == np.eye(len(board.radii), dtype=bool)[board.codes]).all()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.data(), st.sampled_from([1, 2, 9, 30, 200, 201, 600]), st.integers(1, 40))
def test_any_board_is_tidy(data, n_items, n_clusters):
    reference = [item % n_clusters for item in range(n_items)]
    start = data.draw(st.integers(0, n_items))
    label = data.draw(st.none() | st.integers(0, n_clusters + 3))
    for board in boards(reference, reference[:start] + [label] * (n_items - start)):
        assert_tidy(board)


def test_matching_clusters_share_a_colour_and_others_get_their_own():
    reference, predicted = boards([0, 0, 0, 1, 1, 1, 2, 2], list("cccbbdaa"))
    assert reference.colours.tolist() == [0, 1, 2, -1]
    assert predicted.colours.tolist() == [2, 1, 0, 3, -1]


def test_a_few_shared_items_are_no_match():
    reference = [0] * 20 + [1] * 10
    predicted = [0] * 11 + [1] * 9 + [1] + [0] * 9
    assert boards(reference, predicted)[1].colours.tolist() == [0, 2, -1]


def test_a_shared_item_lies_between_its_clusters():
    cover = [{0, 1, 2, 3}, {3, 4, 5, 6}]
    board = boards(cover, cover)[0]
    assert_tidy(board)
    left, shared, right = board.xy[:3, 0].mean(), board.xy[3, 0], board.xy[4:, 0].mean()
    assert min(left, right) < shared < max(left, right)


@pytest.mark.parametrize(("n_items", "n_clusters"), [(40, 8), (200, 60), (150, 300)])
def test_tangled_overlaps_stay_tidy(n_items, n_clusters):
    rng = np.random.default_rng(0)
    clusters = [set(rng.choice(n_items, 8).tolist()) for _ in range(n_clusters)]
    cover = cv.Clustering.from_clusters(clusters, items=range(n_items))
    assert_tidy(boards(cover, cover)[0])


def test_a_tree_has_its_leaves_in_order_and_its_root_on_top():
    merges = linkage(np.random.default_rng(0).random((12, 2)), "ward")
    tree = cv.Clustering.from_linkage(merges)
    board = boards(tree, tree)[0]
    assert (np.argsort(board.xy[:, 0]) == leaves_list(merges)).all()
    assert board.brackets[:, 4].argmin() == board.brackets[:, 5].argmin() == 10


def test_points_keep_their_shape_and_a_name_sits_among_its_items():
    points = np.array([[0, 0], [0.1, 0], [0, 0.1], [9, 9], [5, 1]])
    board = boards([0, 0, 0, 0, 1], [0] * 5, points=points)[0]
    assert np.ptp(pdist(board.xy) / pdist(points)) < 1e-9
    assert board.xy[3, 1] < board.xy[0, 1]
    assert board.centres[0] == pytest.approx(board.xy[:3].mean(axis=0))


def test_every_name_finds_its_cluster_in_seeded_data():
    labels = (np.random.default_rng(0).random(20_000) * 20).astype(int)
    board = boards(labels, labels, points=np.column_stack([labels, labels % 3]))[0]
    assert board.centres[labels] == pytest.approx(board.xy)


@pytest.mark.parametrize("colour", CLUSTER_COLOURS)
def test_names_on_every_colour_have_enough_contrast(colour):
    def luminance(code):
        linear = ((np.frombuffer(bytes.fromhex(code[1:]), np.uint8) / 255 + 0.055) / 1.055) ** 2.4
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    darker, lighter = sorted(map(luminance, (colour, ink(colour))))
    assert lighter / darker >= 4.5


def cover_board(clusters):
    return overlaps(structure_of(cv.Clustering.from_clusters(clusters)))


def beside_a_large_cluster(count):
    return [set(range(2000))] + [set(range(2000 + 4 * i, 2005 + 4 * i)) for i in range(count)]


def tangled(n_items, n_clusters, size):
    rng = np.random.default_rng(0)
    return [set(rng.choice(n_items, size).tolist()) for _ in range(n_clusters)]


@pytest.mark.parametrize(
    "clusters",
    [
        beside_a_large_cluster(201),
        [*beside_a_large_cluster(20), {0, 1, 2000}],
        [set(range(900)), set(range(300)), set(range(100))],
        [{0, i} for i in range(1, 500)],
        tangled(2000, 4, 900),
        tangled(2000, 30, 150),
        tangled(2000, 400, 12),
    ],
)
def test_groups_of_a_large_cover_do_not_collide(clusters):
    board = cover_board(clusters)
    assert_tidy(board)
    groups = np.unique(board.structure.members.toarray(), axis=0, return_inverse=True)[1].ravel()
    apart = cdist(board.xy, board.xy)[groups[:, None] != groups]
    assert apart.min() >= 2 * ITEM_RADIUS * board.spacing


@pytest.mark.parametrize("count", [20, 201, 1000])
def test_small_clusters_keep_out_of_a_large_one(count):
    board = cover_board(beside_a_large_cluster(count))
    assert cdist(board.xy[2000:], board.centres[:1]).min() > board.radii[0]


def test_an_item_in_20_000_clusters_takes_little_memory():
    tracemalloc.start()
    try:
        cover_board([{0, i} for i in range(1, 20_001)])
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()
