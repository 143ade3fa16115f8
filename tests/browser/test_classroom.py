"""What goes wrong in front of a class."""

import json
import os
import random
import signal
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import clusterviz as cv
from tests.browser.data import kernel_comparison, labels, nine, run_copied
from tests.browser.lab import NOTEBOOK
from tests.browser.widget import Widget

AWKWARD = ["<b>x</b>", r"$\bad{$", 'it\'s "so"', "🚀", "w" * 200, "<img src=x onerror=alert(1)>"]
SESSION = f"{NOTEBOOK}.sessionContext"
KERNEL = f"{SESSION}.session.kernel"
SEND_TO_COMM = f"""async ([id, messages]) => {{
    const comm = {KERNEL}._comms.get(id);
    for (const message of messages) await comm.send(message).done;
}}"""
RAPID_EDITS = f"""async (root, steps) => {{
    const pick = (label, text) => {{
        const select = root.querySelector(`[aria-label="${{label}}"]`);
        select.value = [...select.options].find(option => option.text === text).value;
        select.dispatchEvent(new Event("change"));
    }};
    const undo = [...root.querySelectorAll("button")].find(each => each.ariaLabel === "Undo");
    const kernel = {KERNEL};
    const running = [];
    for (const [kind, item, cluster] of steps) {{
        if (kind === "python") running.push(kernel.requestExecute({{ code: item }}).done);
        else if (kind === "undo") undo.click();
        else {{
            pick("Item", item);
            await null;
            pick("To cluster", cluster);
        }}
        await new Promise(resolve => setTimeout(resolve, 1000 / 60));
    }}
    return (await Promise.all(running)).map(reply => reply.content.status);
}}"""
CLUSTERS_ON_PAGE = "all => all.map(item => item.getAttribute('aria-label').split(' ').at(-1))"


def on_page(widget, side="predicted"):
    return widget.side(side).locator("[data-item]").evaluate_all(CLUSTERS_ON_PAGE)


def random_moves(count, rng):
    """Moves that each change something. Items 0 to 2 stay, so that no cluster ever vanishes."""
    state = ["ABC"[item % 3] for item in range(30)]
    for _ in range(count):
        item = rng.randrange(3, 30)
        state[item] = rng.choice([name for name in "ABC" if name != state[item]])
        yield ("move", str(item), state[item]), list(state)


def test_300_rapid_edits_and_undos_all_arrive_in_order(lab):
    setup = "import time\ndef slow(c): time.sleep(0.03); return 0"
    widget = lab.explore("cv.explore(list('ABC' * 10), measures=['fmi', slow])", setup)
    steps, states = [], []
    for number, (move, state) in enumerate(random_moves(300, random.Random(0))):
        states.append(state)
        steps += [move, ("undo",), move] if number % 25 == 0 else [move]
        if number % 20 == 0:
            steps.append(("python", f"ex.measures = [slow, {'fmi' if number % 40 else 'nmi'!r}]"))
    assert set(widget.root.evaluate(RAPID_EDITS, steps)) == {"ok"}
    widget.settle()
    assert on_page(widget) == list(labels(lab)) == states[-1]
    lab.run("ex.measures, past = [], []")
    lab.run("for _ in range(300): past.append(list(ex.predicted.labels)); ex.undo()")
    assert lab.value("past") == states[::-1]
    assert labels(lab) == "ABC" * 10


def test_no_move_is_lost_in_a_race_with_python_and_both_ends_agree(lab):
    widget = lab.explore("cv.explore(list('ABC' * 10))")
    lab.run("apply, applied = ex._apply, []")
    lab.run("ex._apply = lambda edit: (apply(edit), applied.append(edit.fields))")
    rng, steps = random.Random(1), []
    for move, state in random_moves(300, rng):
        others = [("undo",), ("python", f"ex.predicted = {state[:3] + state[:2:-1]}")]
        others += [
            ("python", f"ex.move({move[1]}, 'A', side='reference')"),
            ("python", "ex.undo()"),
        ]
        steps += [move, rng.choice(others)] if rng.random() < 0.2 else [move]
    assert set(widget.root.evaluate(RAPID_EDITS, steps)) == {"ok"}
    widget.assert_shows(kernel_comparison(lab))
    moves = "[(str(e['items'][0]), 'ABC'[e['cluster']]) for e in applied if e['op'] == 'move']"
    assert lab.value(moves) == [step[1:] for step in steps if step[0] == "move"]
    for side in ("reference", "predicted"):
        assert on_page(widget, side) == list(labels(lab, side))


@pytest.fixture
def holdable(lab, tmp_path):
    """An explorer whose kernel is stuck in a measure for as long as a file exists."""
    hold = tmp_path / "hold"
    setup = f"""
import os, time
def held(c):
    while os.path.exists({str(hold)!r}): time.sleep(0.02)
    return 0
"""
    yield lab.explore("cv.explore(measures=['fmi', held])", setup), hold
    hold.unlink(missing_ok=True)


@pytest.mark.parametrize("way", ["drag", "dropdown"])
def test_a_previewed_move_shows_its_scores_without_the_kernel(lab, holdable, way):
    widget, hold = holdable
    if way == "drag":
        widget.carry(widget.item(1), widget.cluster("B"))
        expect(widget.score("fmi")).to_contain_text("0.738")
        hold.touch()
        lab.page.mouse.up()
    else:
        lab.run("send, replies = ex.send, []; ex.send = lambda *a: replies.append(send(*a))")
        widget.control("To cluster").focus()
        assert any(lab.value("replies") for _ in range(500))
        hold.touch()
        widget.control("To cluster").select_option(label="B")
    expect(widget.root).to_have_attribute("data-unconfirmed", "")
    assert widget.scores()["fmi"] == nine("BBBCCAAAA").score("fmi")
    assert widget.pairs()["tp"] == 7
    expect(widget.root.locator("[data-pending]")).to_have_count(0)
    hold.unlink()
    widget.settle()
    assert labels(lab) == "BBBCCAAAA"


def test_with_a_busy_kernel_items_move_and_scores_catch_up(lab, holdable):
    widget, hold = holdable
    hold.touch()
    for item, cluster in [(1, "B"), (6, "C"), (9, "a new cluster"), (8, "D"), (7, "B"), (2, "C")]:
        widget.control("Item").select_option(label=str(item))
        widget.control("To cluster").select_option(label=cluster)
    expect(widget.status).to_contain_text("waiting for the kernel")
    expect(widget.cluster("C")).to_have_attribute("data-size", "4")
    assert on_page(widget) == list("BCBCCCBDD")
    assert widget.scores()["fmi"] == nine("ABBCCAAAA").score("fmi")
    hold.unlink()
    widget.settle()
    assert widget.scores()["fmi"] == nine("BCBCCCBDD").score("fmi")
    assert labels(lab) == "BCBCCCBDD"


def test_a_move_made_while_a_cell_runs_is_kept(lab):
    widget = lab.explore()
    busy = "import time; time.sleep(1); ex.move(9, 'C')"
    lab.page.evaluate(f"code => {{ window.busy = {KERNEL}.requestExecute({{ code }}).done }}", busy)
    widget.drag(widget.item(1), widget.cluster("B"))
    assert lab.page.evaluate("busy.then(reply => reply.content.status)") == "ok"
    assert labels(lab) == "BBBCCAAAC"
    widget.assert_shows(nine("BBBCCAAAC"))


def test_malformed_messages_change_nothing_and_the_next_edit_works(lab):
    widget = lab.explore()
    edits = [{"op": "move", "epoch": 1, "side": "predicted", "items": [0], "cluster": 99}, None]
    texts = ["{", json.dumps({"client": "other", "number": 1, "edits": edits})]
    messages = [{"method": "custom", "content": {"json": text}} for text in texts]
    messages += [{"method": "custom", "content": 3}, {"method": "update", "state": {"shuffle": 1}}]
    lab.page.evaluate(SEND_TO_COMM, [lab.value("ex.model_id"), messages])
    assert (labels(lab), lab.value("ex._engine.session.history.past")) == ("ABBCCAAAA", [])
    assert lab.value("ex._acks") == {"other": 1}
    widget.drag(widget.item(1), widget.cluster("B"))
    widget.assert_shows(nine("BBBCCAAAA"))


@pytest.mark.parametrize("ending", ["restart", "shutdown", "crash"])
def test_work_can_go_on_and_be_copied_after_the_kernel_has_gone(own_lab, ending):
    widget = own_lab.explore()
    widget.drag(widget.item(1), widget.cluster("B"))
    if ending == "crash":
        os.kill(own_lab.value("__import__('os').getpid()"), signal.SIGKILL)
        own_lab.page.locator(".jp-Dialog .jp-mod-accept").click()
    else:
        action = f"{KERNEL}.restart()" if ending == "restart" else f"{SESSION}.shutdown()"
        own_lab.page.evaluate(action)
    for item, place in [(6, widget.spot(0.55, 0.7)), (9, widget.cluster("C"))]:
        widget.carry(widget.item(item), place)
        own_lab.page.mouse.up()
        expect(widget.status).to_contain_text("stopped or restarted")
    widget.button("Undo").click()
    expect(widget.cluster("C")).to_have_attribute("data-size", "2")
    expect(widget.button("Reset")).to_be_disabled()
    widget.control("Scenario").select_option("singletons")
    expect(widget.control("Scenario")).to_have_value("fair")
    assert "".join(run_copied(widget.copied_code()).predicted.labels) == "BBBCCDAAA"


def test_a_reload_keeps_the_work_and_no_request_leaves_the_machine(own_lab):
    widget = own_lab.explore()
    widget.drag(widget.item(1), widget.cluster("B"))
    own_lab.command("docmanager:save")
    own_lab.page.reload()
    own_lab.wait_for_kernel()
    widget.root.evaluate("root => root.scrollIntoView()")
    widget.assert_shows(nine("BBBCCAAAA"))
    widget.drag(widget.item(6), widget.cluster("C"))
    widget.score("nmi").click()
    for tab in widget.root.get_by_role("tab").all():
        tab.click()
    widget.button("Undo").click()
    widget.assert_shows(nine("BBBCCAAAA"))
    places = [urlsplit(url.removeprefix("blob:")) for url in own_lab.requests]
    assert {place.hostname for place in places if place.scheme != "data"} == {"127.0.0.1"}


def test_two_views_share_edits_but_not_what_they_point_at(lab):
    first = lab.explore()
    second = Widget(lab.run_cell("ex", index=1).locator(".clusterviz"))
    second.root.evaluate("root => root.scrollIntoView()")
    second.open_tab("Table")
    second.drag(second.item(1), second.cluster("B"))
    first.assert_shows(nine("BBBCCAAAA"))
    assert on_page(first) == list("BBBCCAAAA")
    expect(first.root.get_by_role("tab", selected=True)).to_have_text("Pairs")
    lab.run_cell("", index=1)


def test_twenty_explorers_are_independent_and_freed_when_closed(lab):
    lab.run("import clusterviz as cv, gc, ipywidgets, weakref")
    cell = lab.run_cell("many = []\nfor _ in range(20): many += [cv.explore()]; display(many[-1])")
    roots = cell.locator(".clusterviz")
    expect(roots).to_have_count(20)
    last = Widget(roots.last)
    last.root.evaluate("root => root.scrollIntoView()")
    last.drag(last.item(1), last.cluster("B"))
    assert lab.value("[each.comparison.pairs.tp for each in many]") == [5] * 19 + [7]

    lab.page.evaluate(
        "window.roots = [...document.querySelectorAll('.clusterviz')].map(e => new WeakRef(e)); 0"
    )
    lab.run("refs = [weakref.ref(each) for each in many]\nipywidgets.Widget.close_all(); del many")
    expect(roots).to_have_count(0)
    lab.run_cell("gc.collect();")
    assert lab.value("sum(ref() is not None for ref in refs)") == 0
    lab.page.mouse.click(5, 5)
    lab.page.request_gc()
    assert lab.page.evaluate("roots.filter(ref => ref.deref()).length") == 0


def test_no_key_touches_a_cell(lab):
    widget = lab.explore()
    before = lab.cells()
    for target in (widget.item(1), widget.button("More"), widget.status, widget.score("fmi")):
        target.click()
        widget.press(*"abxddmyr1vcz00ii", "Shift+M", "Delete", "Control+Shift+Minus")
        assert lab.cells() == before
    for name in ("Copy as Python", "Keys"):
        widget.button(name).click()
        widget.press(*"abxddm")
    for target in (widget.root.get_by_role("tab").first, *map(widget.control, ["Side", "Skew"])):
        target.focus()
        widget.press(*"abxddm")
    widget.button("Remove MCC").click()
    widget.settle()
    widget.press("x", "b")
    assert lab.cells() == before


def test_shift_enter_escape_and_save_reach_jupyterlab(lab):
    widget = lab.explore()
    widget.item(1).click()
    widget.press("Escape")
    expect(widget.root.locator(":focus")).to_have_count(0)
    widget.drag(widget.item(1), widget.cluster("B"))
    expect(widget.cluster("B")).to_have_attribute("data-size", "3")
    with lab.page.expect_request(lambda sent: sent.method == "PUT" and ".ipynb" in sent.url):
        widget.press("Control+s")
    widget.item(1).focus()
    widget.press("Shift+Enter")
    expect(widget.cluster("B")).to_have_attribute("data-size", "2")


def test_awkward_names_stay_text(lab):
    setup = f"names = {AWKWARD!r}\ndef score(c): return 1\nscore.__name__ = names[0]"
    call = "cv.explore(dict(zip(names, names)), dict(zip(names, names[:3] * 2)), measures=[score])"
    widget = lab.explore(call, setup)
    attributes = "(all, name) => all.map(each => each.getAttribute(name))"
    for hook in ("data-item", "data-cluster"):
        shown = widget.side("reference").locator(f"[{hook}]").evaluate_all(attributes, hook)
        assert sorted(shown) == sorted(AWKWARD)
    widget.root.locator("[data-measure]").click()
    widget.button("More").click()
    for tab in widget.root.get_by_role("tab").all():
        tab.click()
        widget.side().locator("[data-item]").nth(4).hover()
        assert widget.root.evaluate("root => root.scrollWidth <= root.clientWidth")
    assert "x" not in widget.root.locator("b").all_text_contents()
    expect(widget.root.locator("img")).to_have_count(0)
    code = widget.copied_code()
    assert code == lab.value("ex.to_code()")
    assert run_copied(code).reference == cv.Clustering.from_labels({n: n for n in AWKWARD})
