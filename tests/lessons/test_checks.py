"""Each exercise's check accepts right answers, and names the fault in wrong ones."""

from math import comb, sqrt

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import silhouette_samples

import clusterviz as cv
from clusterviz.teaching.exercises import EXERCISES, check, formulas
from clusterviz.teaching.exercises.judging import FormulaExercise

FORMULAS = {name: each for name, each in EXERCISES.items() if isinstance(each, FormulaExercise)}
each_formula = pytest.mark.parametrize(("name", "exercise"), FORMULAS.items(), ids=list(FORMULAS))


@pytest.fixture
def verdict(capsys):
    def printed(*arguments):
        check(*arguments)
        return capsys.readouterr().out.strip()

    return printed


def of_pairs(formula):
    return lambda c: formula(c.pairs)


def spread(p):
    return (p.tp + p.fp) * (p.tp + p.fn) * (p.tn + p.fp) * (p.tn + p.fn)


def silhouette(a, b):
    return (b - a) / max(a, b)


@each_formula
def test_slips_that_any_function_can_have_are_named(verdict, name, exercise):
    right = exercise.solution
    first = right(*next(iter(exercise.examples.values())))
    assert verdict(name, right).startswith("Correct:")
    for answer, words in [
        (lambda *given: None, "needs `return`"),
        (lambda *given: np.round(right(*given), 3), "without rounding"),
        (lambda *given: np.round(right(*given), 6), "without rounding"),
        (lambda *given: str(right(*given)), "It should return"),
        (lambda *given: [[1], [2, 3]], "It should return"),
        (lambda *given: (right(*given), 1), "It should return"),
        (lambda *given: right, "It should return"),
        (lambda *given: (-1) ** 0.5, "It should return"),
        (lambda *given: np.multiply(right(*given), np.nan), "yours gives"),
        (lambda *given: 1 / 0, "ZeroDivisionError: division by zero\nThe line is: (lambda *given"),
        (lambda: 1, "stops with TypeError"),
        (first, "the function itself"),
        (lambda *given: first, "It should return" if np.ndim(first) else "for every example"),
    ]:
        said = verdict(name, answer)
        assert said.startswith("Not yet:")
        assert words in said


@each_formula
def test_the_examples_tell_every_known_mistake_from_the_rest(verdict, name, exercise):
    assert len(exercise.examples) >= 3
    assert len(exercise.mistakes) >= 3
    for advice, mistake in exercise.mistakes.items():
        assert verdict(name, mistake).endswith(advice)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("fmi", of_pairs(lambda p: p.tp / (p.tp + p.fp) / (p.tp + p.fn)), "square root is missing"),
        ("fmi", of_pairs(lambda p: p.tp / sqrt(p.tp + p.fp * p.tp + p.fn)), "check the brackets"),
        ("fmi", of_pairs(lambda p: p.tp / 108**0.5), "right for another example"),
        ("fmi", of_pairs(lambda p: p.TP), "AttributeError"),
        ("fmi", lambda c: round(c.score("fmi"), 3), "gives 0.481, and FMI is 0.4811."),
        ("rand", of_pairs(lambda p: (p.tp + p.tn) / 36), "right for another example"),
        ("mcc", of_pairs(lambda p: (p.tp * p.tn - p.fp * p.fn) / spread(p)), "root is missing"),
        ("mcc", lambda c: abs(c.score("mcc")), "and MCC is -0."),
        ("vi", lambda r, p, mi: 2 * (r - mi), "Not yet"),
        ("item score", lambda g, c: len(g and c) / max(len(g), len(c)), "Use `&`"),
        ("item score", lambda g, c: min(len(g), len(c)) / max(len(g), len(c)), "another example"),
        ("silhouette", lambda own, rest: silhouette(np.mean(own), np.mean(min(rest))), "Not yet"),
        ("pair shares", lambda sizes: (comb(size, 2) for size in sizes), "a list of 2 numbers"),
    ],
)
def test_a_wrong_formula_gets_its_own_advice(verdict, name, answer, words):
    said = verdict(name, answer)
    assert said.startswith("Not yet:")
    assert words in said


def test_a_function_that_changes_its_arguments_spoils_no_later_check(verdict):
    before = verdict("item score", lambda group, cluster: len(group))
    verdict("item score", lambda group, cluster: group.clear())
    assert verdict("item score", lambda group, cluster: len(group)) == before


def test_the_solutions_agree_with_the_libraries():
    c = cv.compare(list("XXXXXYYZ"), list("AABBCCCC"))
    entropies = c.table.reference_entropy, c.table.predicted_entropy
    assert formulas.VI.solution(*entropies, c.score("mi")) == pytest.approx(c.score("vi"))
    adjusted = formulas.ADJUSTED.solution(c.score("rand"), c.expected("rand"))
    assert adjusted == pytest.approx(c.score("ari"))
    assert formulas.ITEM_SCORE.solution({0, 1, 2, 3, 4}, {4, 5, 6, 7}) == c.element_scores()[4]
    first = silhouette_samples([[0], [1], [2], [4], [5], [8], [10]], list("AAABBCC"))[0]
    assert formulas.SILHOUETTE.solution([1, 2], [[4, 5], [8, 10]]) == pytest.approx(first)


def test_the_purity_trial(verdict):
    def said(experiment, measure="purity"):
        return verdict("purity trial", experiment(measures=[measure], runs=1))

    assert said(cv.experiments.cluster_count).startswith("Correct:")
    assert "not fooled" in said(cv.experiments.shuffle)
    assert "not fooled" in said(cv.experiments.skew)
    assert "did not score purity" in said(cv.experiments.cluster_count, "nmi")
    assert "with its brackets" in verdict("purity trial", cv.experiments.cluster_count)


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ([7, 8], "item 7 is already in a predicted cluster"),
        ([11, 12], "there is no item 11"),
        ([0, 9], "there is no item 0"),
        (["9", "10"], "there is no item '9'"),
        ([9, 9], "the same item"),
        ([3, 6], "item 3 is in a reference cluster"),
        ([9, 6], "item 6 is in a reference cluster"),
        ([9], "a list of two"),
        ([[9, 10]], "a list of two"),
        (None, "a list of two"),
    ],
)
def test_a_wrong_extra_cluster(verdict, extra, words):
    said = verdict("unseen cluster", extra, [[1, 2, 7, 8], [4, 5]], [[1, 2, 3], [4, 5, 6]], 10)
    assert said.startswith("Not yet:")
    assert words in said


@pytest.mark.parametrize(
    ("proposed", "known", "n"),
    [([[1, 2, 7, 8], [4, 5]], [[1, 2, 3], [4, 5, 6]], 10), ([[1, 2, 3]], [[1, 2], [4, 5, 6]], 9)],
)
def test_a_new_cluster_is_correct_just_when_evaluation_is_unchanged(verdict, proposed, known, n):
    free = set(range(1, n + 1)).difference(*proposed)
    before = cv.evaluation(proposed, known, n)
    for extra in ([a, b] for a in free for b in free - {a}):
        is_unseen = cv.evaluation([*proposed, extra], known, n) == before
        said = verdict("unseen cluster", extra, proposed, known, n)
        assert said.startswith("Correct:") == is_unseen


@pytest.mark.parametrize("items", [[3, 1, 4, 2], ["c", "a", "d", "b"]])
def test_lining_up(verdict, items):
    reference = pd.Series(list("XXYZ"), index=items)
    predicted = pd.Series([5, 6, 7, 8], index=items).iloc[[1, 0, 3, 2]]
    right = predicted.loc[items]
    for answer in (right, list(right), right.to_numpy(), predicted.reindex(items)):
        assert verdict("lined up", answer, reference, predicted).startswith("Correct:")
    for answer, words in [
        (predicted, "old order"),
        (predicted.set_axis(items), "old order"),
        (predicted.sort_index(), f"row 0 should hold the label of item {items[0]}, which is 5"),
        (reference, "the reference's labels"),
        (right.to_frame(), "one column"),
        (right.sort_index, "one column"),
        (right.iloc[1:], "3 labels for 4 items"),
        (None, "inplace=True"),
    ]:
        said = verdict("lined up", answer, reference, predicted)
        assert said.startswith("Not yet:")
        assert words in said
