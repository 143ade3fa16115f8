import datetime
import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import clusterviz as cv
from clusterviz.teaching.answers import MOST_BYTES, read_answers, save_answer

SOLVED = {"format": 1, "challenges": {"fool_fmi": {"labels": list("AAAAAAAAA")}}}
BAD_FILES = {
    "cut": (json.dumps(SOLVED)[:40], "damaged"),
    "empty": ("", "damaged"),
    "nested": ("[" * 100_000, "damaged"),
    "notebook": ('{"cells": []}', "not a clusterviz answers file"),
    "list": ("[1, 2]", "not a clusterviz answers file"),
    "newer": ('{"format": 2}', "newer format"),
    "large": (json.dumps(SOLVED) + " " * MOST_BYTES, "too large"),
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "answers.json"


def own(predicted, reference=(0, 0, 1, 1), **options):
    defaults = {"goal": "ari == 1", "prompt": "Match it.", "name": "own"}
    return cv.Challenge(list(reference), predicted, **defaults | options)


def test_a_challenge_resumes_one_undo_from_its_start(file):
    first = cv.challenge("fool_fmi", answers=file)
    assert not file.exists()
    first.predicted = list("AAAAAAAAA")
    assert json.loads(file.read_text()) == SOLVED

    again = cv.challenge("fool_fmi", answers=file)
    assert again.solved
    again.undo()
    assert again.predicted == cv.challenge("fool_fmi").predicted
    assert not cv.challenge("fool_fmi", answers=file).solved


@pytest.mark.parametrize(
    "names",
    [
        (1, "1"),
        (0.5, float("inf")),
        (True, False),
        ("é\n", "</script>"),
        ((1, 2), (3, 4)),
        (datetime.date(2020, 1, 1), datetime.date(2020, 1, 2)),
    ],
    ids=str,
)
def test_any_labels_come_back(file, names):
    a, b = names
    start = cv.Clustering.from_labels([a, a, a, b])
    task = own(start, answers=file)
    task.move(0, b)
    task.move(1, None)
    assert list(own(start, answers=file).predicted.labels) == [b, None, a, b]


def test_overlaps_come_back(file):
    task = own(list("AAAA"), answers=file, goal="omega == 1")
    task.predicted = cv.Clustering.from_clusters({"A": [0, 1], "B": [1, 2]}, items=range(4))
    assert own(list("AAAA"), answers=file, goal="omega == 1").predicted == task.predicted


def test_points_and_noise_are_read_as_in_explore(file):
    options = {"noise": -1, "points": [[0, 0], [0, 1], [5, 0], [5, 1]], "goal": "unassigned == 2"}
    own([0, 0, 0, -1], answers=file, **options).move(2, -1)
    assert own([0, 0, 0, -1], answers=file, **options).solved
    with pytest.raises(ValueError, match="points"):
        own([0, 0, 0, 1], points=[[0, 0]])


def test_writers_at_once_lose_nothing(file):
    answer = cv.Clustering.from_labels([0, 1])
    names = [f"task {number}" for number in range(24)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: save_answer(file, name, answer), names))
    assert set(read_answers(file)) == set(names)


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_reported_and_never_overwritten(file, kind):
    content, reason = BAD_FILES[kind]
    file.write_text(content)
    with pytest.warns(UserWarning, match=reason):
        task = cv.challenge("fool_fmi", answers=file)
    task.move(1, "B")
    assert file.read_text() == content

    file.unlink()
    task.predicted = list("AAAAAAAAA")
    assert json.loads(file.read_text()) == SOLVED


def test_another_challenges_answer_of_the_same_name_is_kept(file):
    file.write_text(json.dumps(SOLVED))
    with pytest.warns(UserWarning, match="9 labels for 4 items"):
        task = own([0, 0, 0, 0], name="fool_fmi", answers=file)
    task.move(0, 1)
    assert json.loads(file.read_text()) == SOLVED


def test_a_full_disk_keeps_the_edit_and_the_old_file(file, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    task = cv.challenge("fool_fmi", answers=file)
    task.predicted = list("AAAAAAAAA")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.warns(UserWarning, match="No space left"):
        task.move(1, "B")
    assert not task.solved
    assert json.loads(file.read_text()) == SOLVED
    assert not list(file.parent.glob("*.part"))


def test_answers_needs_a_name(file):
    with pytest.raises(ValueError, match="name="):
        own([0, 0, 0, 0], name=None, answers=file)


def test_mark_gives_every_file_a_row_and_each_fault_a_reason(tmp_path):
    def answering(**entries):
        return json.dumps({"format": 1, "challenges": entries})

    cases = BAD_FILES | {
        "short": (answering(fool_fmi={"labels": ["A"]}), "1 label for 9 items"),
        "odd": (answering(fool_fmi={"labels": [{}] * 9}), "{} is not a label"),
        "bare": (answering(fool_fmi=True), "no list of labels"),
        "other": (answering(week_2={}), "none of these challenges, only 'week_2'"),
    }
    for name, (content, _) in cases.items():
        (tmp_path / f"{name}.json").write_text(content)
    claim = answering(fool_fmi={"labels": list("ABCABCABC"), "solved": True})
    (tmp_path / "claim.json").write_text(claim)
    (tmp_path / "essay.pdf").write_text("")
    good = tmp_path / "good" / "answers.json"
    cv.challenge("fool_fmi", answers=good).predicted = list("AAAAAAAAA")
    own([0, 0, 0, 0], answers=good).move([2, 3], 1)

    marks = cv.mark(["fool_fmi", own([0, 0, 0, 0])], tmp_path)
    table = marks.to_pandas()
    assert len(table) == len(cases) + 2
    assert table.loc["good/answers.json"].tolist() == [True, True, 2, ""]
    assert table.loc["claim.json"].tolist() == [False, False, 0, ""]
    assert table["total"].sum() == 2
    for name, (_, reason) in cases.items():
        assert reason in table.loc[f"{name}.json", "problem"]
    assert "essay.pdf" in marks._repr_html_()


def test_mark_uses_the_teachers_goal_and_changes_nothing(file):
    own([0, 0, 0, 0], answers=file, goal="clusters == 2").move(3, 1)
    handed_in = file.read_bytes()
    tasks = [own([0, 0, 0, 0], goal=goal) for goal in ("ari == 1", "moves == 1", lambda c: 1 / 0)]
    marks = [cv.mark(task, [file]) for task in tasks]
    assert [each.solved["own"] for each in marks] == [(False,), (True,), (None,)]
    assert "ZeroDivisionError" in marks[2].problems[0]
    assert not tasks[1].solved
    assert file.read_bytes() == handed_in


def test_mark_names_what_is_wrong_with_its_arguments(tmp_path):
    for challenges, message in [
        ([], "empty"),
        ([own([0, 0, 0, 0], name=None)], "needs the name="),
        (["fool_fmi", "fool_fmi"], "Two challenges"),
        (["fool_fmi"], r"no \.json file"),
    ]:
        with pytest.raises(ValueError, match=message):
            cv.mark(challenges, tmp_path)
    with pytest.raises(FileNotFoundError, match="no folder"):
        cv.mark("fool_fmi", tmp_path / "absent")
