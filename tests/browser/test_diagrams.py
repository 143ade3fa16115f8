"""What the diagrams show, and that an edit does what it looks like."""

import itertools

import networkx as nx
import pytest
from playwright.sync_api import expect

from tests.browser.data import labels
from tests.browser.widget import centre

CHAIN = "cv.explore([{0, 1}, {2, 3}, {4, 5}], [{0, 1, 2}, {2, 3}, {4, 5}])"
KARATE = """
import networkx as nx
club = nx.karate_club_graph()
egos = [set(nx.ego_graph(club, node)) for node in (0, 1, 2, 32, 33)]
sides = dict(club.nodes(data="club")), egos
"""
TYPES = [f"CD{i}-positive, alpha-beta central memory T cell" for i in range(40)]
# Forty clouds of 100. The prediction splits the twentieth, 70 to 30.
ATLAS = f"""
truth = np.arange(4000) // 100
xy = np.column_stack([truth % 8, truth // 8]) + np.random.default_rng(0).normal(0, 0.1, (4000, 2))
guess = truth.copy()
guess[1970:2000] = 40
types = np.array({TYPES})[truth]
"""
EXPLORE_ATLAS = "cv.explore(types, guess, points=xy)"
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"


def clusters(lab):
    members = {}
    for item, label in enumerate(lab.value("list(ex.predicted.labels)")):
        for cluster in label if isinstance(label, tuple) else [label]:
            members.setdefault(cluster, []).append(item)
    return sorted(members.values())


def name_of(widget, cluster, side="predicted"):
    return widget.cluster(cluster, side).locator("text")


def beside(place, across, down=0):
    x, y = centre(place)
    return x + across, y + down


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 1


def test_dragging_a_name_merges_that_cluster_and_not_the_selected_one(lab):
    widget = lab.explore()
    lab.page.mouse.click(*centre(name_of(widget, "B")))
    expect(widget.status).to_contain_text("2 items selected")
    widget.drag(name_of(widget, "C"), widget.item(8))
    assert labels(lab) == "ABBAAAAAA"


def test_a_name_among_selected_dots_still_drags_its_own_cluster(lab):
    setup = "half = np.arange(3000) % 3; xy = np.random.default_rng(0).random((3000, 2))"
    widget = lab.explore("cv.explore(half, half, points=xy + (half == 2)[:, None] * 2)", setup)
    widget.listed(0).click()
    widget.button("Fit, predicted").click()
    widget.drag(name_of(widget, 1), name_of(widget, 2))
    assert lab.value("list(ex.predicted.labels[:3])") == [0, 2, 2]


def test_selecting_in_the_reference_leaves_the_dropdowns_on_the_prediction(lab):
    widget = lab.explore()
    loop = [(0.02, 0.02), (0.48, 0.02), (0.48, 0.52), (0.02, 0.52)]
    widget.drag(*(widget.spot(*corner, "reference") for corner in loop))
    assert lab.value("ex.selected") == [1, 2, 3]
    widget.item(4, "reference").focus()
    widget.press("ArrowRight")
    expect(widget.control("Side")).to_have_value("predicted")
    widget.control("To cluster").select_option(label="C")
    widget.settle()
    assert labels(lab) + labels(lab, "reference") == "CCCCCAAAAXXXYYYZZZ"


def test_a_drop_between_the_dots_of_a_cloud_joins_it(lab):
    setup = """
lattice = np.indices((11, 11)).reshape(2, -1).T
half = np.arange(242) // 121
xy = np.vstack([lattice, lattice + [20, 0]])
"""
    widget = lab.explore("cv.explore(half, half, points=xy)", setup)
    widget.side().get_by_role("application").focus()
    widget.press("s")
    widget.carry(widget.among_dots(0.005, 0.99))
    for across, down in [(21.5, 1.5), (28.5, 8.5), (22.5, 7.5)]:
        lab.page.mouse.move(*widget.among_dots(across / 30, down / 10))
        expect(widget.status).to_contain_text("to cluster 1")
    lab.page.mouse.move(*widget.among_dots(0.5, 0.5))
    expect(widget.status).to_contain_text("to a new cluster")


def test_merging_overlaps_by_name_keeps_other_memberships(lab):
    widget = lab.explore(CHAIN)
    widget.drag(name_of(widget, 1), widget.item(5))
    assert clusters(lab) == [[0, 1, 2], [2, 3, 4, 5]]


def test_a_slip_on_overlaps_is_no_edit(lab):
    widget = lab.explore(CHAIN)
    for handle in (widget.item(2), name_of(widget, 0)):
        for slip in [(6, 0), (-6, 0), (0, 6)]:
            widget.drag(handle, beside(handle, *slip))
    lab.page.mouse.click(*centre(name_of(widget, 0)))
    expect(widget.status).to_contain_text("3 items selected")
    widget.drag(widget.item(0), widget.item(1))
    assert clusters(lab) == [[0, 1, 2], [2, 3], [4, 5]]
    expect(widget.button("Undo")).to_be_disabled()


def test_shift_shares_even_after_the_last_overlap_has_gone(lab):
    widget = lab.explore(CHAIN)
    widget.drag(widget.item(2), widget.item(5))
    assert clusters(lab) == [[0, 1], [2, 4, 5], [3]]
    widget.carry(widget.item(0), widget.item(3))
    lab.page.keyboard.down("Shift")
    lab.page.mouse.up()
    lab.page.keyboard.up("Shift")
    widget.settle()
    assert clusters(lab) == [[0, 1], [0, 3], [2, 4, 5]]


@pytest.mark.parametrize("points", ["None", "nx.spring_layout(club, seed=1)"])
def test_heavy_overlaps_show_on_named_items_that_nothing_hides(lab, points):
    widget = lab.explore(f"cv.explore(*sides, align='outer', points={points})", KARATE)
    widget.settle()
    side = widget.side()
    expect(side.locator(".cv-outline[d]")).to_have_count(0)
    shown = side.locator("[data-item]:not([data-unassigned])").evaluate_all(
        """all => all.map(item => {
            const mark = "data-shared" in item.attributes ? "path" : ".cv-dot";
            const fills = [...item.querySelectorAll(mark)].map(e => e.getAttribute("fill"));
            return [item.querySelector("text").textContent, fills];
        })"""
    )
    club, expected = nx.karate_club_graph(), {}
    for cluster, ego in enumerate((0, 1, 2, 32, 33)):
        for node in nx.ego_graph(club, ego):
            expected.setdefault(str(node), []).append(
                widget.cluster(cluster).get_attribute("color")
            )
    assert dict(shown) == expected
    names = widget.root.locator(".cv-name:visible").evaluate_all(BOXES)
    dots = widget.root.locator(".cv-dot").evaluate_all(BOXES)
    assert len(names) == 2 + 6
    assert not any(itertools.starmap(overlap, itertools.product(names, dots)))


def test_names_on_a_crowded_plot_are_few_whole_and_apart(lab):
    side = lab.explore(EXPLORE_ATLAS, ATLAS).side("reference")
    names = side.locator(".cv-name:visible")
    assert set(names.locator("text").all_text_contents()) < set(TYPES)
    boxes, plot = names.evaluate_all(BOXES), side.locator(".cv-surface").bounding_box()
    covered = sum(box["width"] * box["height"] for box in boxes)
    assert 0 < covered < 0.2 * plot["width"] * plot["height"]
    assert not any(itertools.starmap(overlap, itertools.combinations(boxes, 2)))


def test_the_list_finds_a_cluster_and_shows_where_it_went(lab):
    widget = lab.explore(EXPLORE_ATLAS, ATLAS)
    rows = widget.side("reference").locator("[data-listed]")
    assert sorted(rows.all_text_contents()) == sorted(f"{name}100" for name in TYPES)
    widget.control("Search the reference clusters").fill("memory cd19")
    expect(rows).to_have_count(1)
    widget.press("Enter")
    widget.settle()
    assert lab.value("ex.selected") == list(range(1900, 2000))
    holders = widget.side().locator("[data-listed][data-held]")
    expect(holders).to_have_text(["1970 of 70", "4030 of 30"])
    expect(name_of(widget, TYPES[19], "reference")).to_be_visible()
    assert float(widget.side().get_attribute("data-zoom")) > 3

    widget.drag(widget.spot(0.5, 0.5), widget.listed(0))
    assert lab.value("set(ex.predicted.labels[1900:2000])") == {0}
    widget.listed(TYPES[19], "reference").click()
    expect(widget.side()).to_have_attribute("data-zoom", "1")
    expect(holders).to_have_count(0)


def test_a_small_board_opens_its_list_in_place(lab):
    widget = lab.explore()
    before = widget.root.bounding_box()
    widget.side().get_by_role("button", name="3 clusters").click()
    assert widget.root.bounding_box() == before
    widget.listed("B").click()
    expect(widget.side("reference").locator("[data-marked]")).to_have_text(["2", "3"])


def test_element_shows_the_working_of_the_item_pointed_at(lab):
    widget = lab.explore()
    widget.score("element").click()
    widget.item(8).hover()
    working = widget.root.locator(".cv-working")
    expect(working).to_contain_text("Item 8: Z (3 items) and A (5 items) share 3.")
    score = lab.value("float(ex.comparison.element_scores()[7])")
    expect(working).to_contain_text(f"3 / 5 = {score:.3f}")
    expect(widget.side().locator("[data-marked]")).to_have_text(list("789"))
    expect(widget.side().locator("[data-item]:not([data-faded])")).to_have_text(list("16789"))
