import numpy as np

import clusterviz as cv

# Two large types, a rare one that the first swallows, and one that is scattered.
TYPES = ["T"] * 240 + ["B"] * 200 + ["NK"] * 90 + ["mono"] * 90 + ["rare"] * 19 + ["stray"] * 20
FOUND = [0] * 240 + [1] * 200 + [2] * 90 + [3] * 90 + [0] * 17 + [1] * 2 + [0, 1, 2, 3] * 5


def named(widget, line):
    subjects = widget.root.locator(f"[data-mixing={line}] button b").all_inner_texts()
    return {name for subject in subjects for name in subject.split(" + ")}


def test_a_swallowed_and_a_scattered_type_are_named(lab):
    widget = lab.explore(f"cv.explore({TYPES}, {FOUND})")
    assert named(widget, "merged") == {"T", "rare", "NK", "stray"}
    assert named(widget, "split") == {"stray"}


def test_the_lines_agree_with_by_cluster(lab):
    rng = np.random.default_rng(0)
    truth = rng.choice(12, 900, p=rng.dirichlet(np.ones(12)))
    is_moved = rng.random(900) < rng.uniform(0, 0.5, 12)[truth]
    found = np.where(is_moved, rng.integers(-1, 12, 900), truth % 10)
    widget = lab.explore(f"cv.explore({truth.tolist()}, {found.tolist()}, noise=-1)")
    frame = cv.compare(truth, found, noise=-1).by_cluster().to_pandas().rename(index=str)
    verdicts = frame["verdict"]
    assert set(verdicts) >= {"matched", "split", "merged", "mixed"}
    assert named(widget, "split") == set(frame.index[verdicts.isin(["split", "mixed"])])
    # A merger also names the cluster that did the swallowing, and the source of any strays.
    hosts = frame["match"][verdicts.isin(["merged", "mixed"])]
    whole = {name for name in named(widget, "merged") if not name.startswith("part of")}
    assert whole == set(frame.index[frame["match"].isin(hosts)])
