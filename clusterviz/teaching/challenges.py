"""The built-in challenges: a starting point, and a goal to reach by editing the predicted side."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import isclose

import numpy as np

from clusterviz.clustering import Clustering
from clusterviz.comparison import Comparison, compare
from clusterviz.measures import MeasureLike
from clusterviz.teaching.registry import Registry
from clusterviz.teaching.scenarios import SCENARIOS, lettered

# Scores that differ by less than this differ only by rounding.
_ROUNDING = 1e-9

_TRIPLES = SCENARIOS["fair"].reference
_FAIR = SCENARIOS["fair"].predicted
_PERFECT = lettered("AAABBBCCC")
_ONE_MOVE_START = lettered("AAAAABACC")


@dataclass(frozen=True)
class ChallengeSpec:
    """What ``clusterviz.challenge(name)`` shows. ``goal`` says whether a comparison solves it."""

    name: str
    title: str
    reference: Clustering
    predicted: Clustering
    goal: Callable[[Comparison], bool]
    prompt: str
    hint: str
    measures: tuple[MeasureLike, ...]


def _equals(comparison: Comparison, measure: str, value: float) -> bool:
    return isclose(comparison.score(measure), value, abs_tol=_ROUNDING)


def _lead(comparison: Comparison, rival: Clustering, measure: str) -> float:
    """How far the predicted side is ahead of a rival answer, or exactly 0 for a tie."""
    lead = comparison.score(measure) - compare(comparison.reference, rival).score(measure)
    return 0.0 if abs(lead) < _ROUNDING else lead


def _is_split(comparison: Comparison) -> bool:
    return comparison.pairs.fn + comparison.pairs.tn > 0


def _shares_no_label(comparison: Comparison) -> bool:
    labels = zip(comparison.reference.labels, comparison.predicted.labels, strict=True)
    return all(ours != theirs for ours, theirs in labels)


def _is_one_move_from(start: Clustering, comparison: Comparison) -> bool:
    """Whether one item is part of every pair that changed, whatever the clusters are named."""

    def together(clustering: Clustering) -> list[list[bool]]:
        labels = list(clustering.labels)
        return [[a is not None and a == b for b in labels] for a in labels]

    changed = np.not_equal(together(start), together(comparison.predicted))
    np.fill_diagonal(changed, False)
    return bool(changed.any() and 2 * changed.sum(axis=1).max() == changed.sum())


def ari_without_unassigned(comparison: Comparison) -> float:
    return compare(comparison.reference, comparison.predicted, unassigned="drop").score("ari")


CHALLENGES: Mapping[str, ChallengeSpec] = Registry(
    "challenge",
    [
        ChallengeSpec(
            "fool_fmi",
            "Fool FMI",
            _TRIPLES,
            _FAIR,
            lambda c: _lead(c, _FAIR, "fmi") > 0 and _equals(c, "nmi", 0),
            "Beat this fair attempt's FMI of 0.481 with an answer that says nothing about the "
            "true groups, so that NMI is 0.",
            "FMI likes finding true pairs. Which answer cannot miss a single one?",
            ("fmi", "nmi"),
        ),
        ChallengeSpec(
            "fool_nmi",
            "Fool NMI",
            _TRIPLES,
            _FAIR,
            lambda c: _lead(c, _FAIR, "nmi") > 0 and c.pairs.tp == 0,
            "Beat this fair attempt's NMI of 0.545 with an answer that puts no true pair "
            "together, so that FMI is 0.",
            "NMI likes clusters that hold only one true group. How small can a cluster be?",
            ("fmi", "nmi"),
        ),
        ChallengeSpec(
            "only_names",
            "Labels are only names",
            lettered("AABBCC"),
            lettered("AABBCC"),
            lambda c: _equals(c, "fmi", 1) and _shares_no_label(c),
            "Give every item a label other than its reference label, and end with an FMI of 1.",
            "FMI asks only who is with whom. Move the items two by two.",
            ("fmi",),
        ),
        ChallengeSpec(
            "count_pairs",
            "Pairs to order",
            _TRIPLES,
            _PERFECT,
            lambda c: (c.pairs.tp, c.pairs.fp) == (5, 1),
            "Make exactly 5 true positives and 1 false positive.",
            "A cluster of three holds three pairs and a cluster of two holds one: 5 = 3 + 1 + 1.",
            ("precision", "tpr", "fmi"),
        ),
        ChallengeSpec(
            "flattering_rand",
            "Rand flatters",
            _TRIPLES,
            _FAIR,
            lambda c: c.score("rand") > 0.7 and c.score("mcc") < -_ROUNDING,
            "Get the Rand index above 0.7 with an answer worse than chance: MCC below 0.",
            "Most pairs belong apart, and Rand credits each. Join just one wrong pair.",
            ("rand", "mcc"),
        ),
        ChallengeSpec(
            "below_zero",
            "As wrong as can be",
            _TRIPLES,
            _FAIR,
            lambda c: c.score("mcc") < -0.3,
            "Push MCC below −0.3.",
            "Join as many wrong pairs as you can without joining a right one.",
            ("mcc", "fmi"),
        ),
        ChallengeSpec(
            "zero_bits",
            "Zero bits",
            _TRIPLES,
            _FAIR,
            lambda c: _equals(c, "mi", 0) and _is_split(c),
            "Bring the mutual information to 0 with at least two clusters.",
            "A cluster tells you nothing if it holds the same mix of groups as the whole.",
            ("mi", "nmi", "vi"),
        ),
        ChallengeSpec(
            "all_the_bits",
            "All the bits, and more",
            _TRIPLES,
            _PERFECT,
            lambda c: _equals(c, "homogeneity", 1) and c.score("nmi") < 0.79,
            "Keep all 1.585 bits of mutual information, but bring NMI below 0.79.",
            "Splitting a pure cluster loses no information. It only adds entropy.",
            ("mi", "nmi", "vi"),
        ),
        ChallengeSpec(
            "no_pair_right",
            "No pair right",
            lettered("UUVVWWXXYYZZ"),
            lettered("AAAABBBBCCCC"),
            lambda c: c.score("nmi") > 0.6 and c.pairs.tp == 0,
            "Get NMI above 0.6 with no pair right.",
            "Any small cluster narrows down the true group. Even six wrong pairs will do.",
            ("nmi", "fmi", "ari"),
        ),
        ChallengeSpec(
            "one_move",
            "One move, two verdicts",
            _TRIPLES,
            _ONE_MOVE_START,
            lambda c: (
                _is_one_move_from(_ONE_MOVE_START, c)
                and _lead(c, _ONE_MOVE_START, "fmi") > 0
                and _lead(c, _ONE_MOVE_START, "nmi") < 0
            ),
            "Make one move that raises FMI and lowers NMI. Undo a move that does not.",
            "FMI forgives a big mixed cluster more readily than NMI does. Feed the biggest.",
            ("fmi", "nmi"),
        ),
        ChallengeSpec(
            "blind_matching",
            "What matching cannot see",
            lettered("XXXXYYYYZZZZ"),
            lettered("AABCBBCACCAB"),
            lambda c: _equals(c, "matching", 0.5) and c.score("element") > 0.5 - _ROUNDING,
            "Raise element-centric similarity to 0.5 or more, and end with matching still at 0.5.",
            "Matching ignores where the unmatched items go. Keep each group's strays together.",
            ("matching", "element"),
        ),
        ChallengeSpec(
            "ari_against_ami",
            "ARI against AMI",
            _TRIPLES,
            _FAIR,
            lambda c: _lead(c, _FAIR, "ari") > 0 and _lead(c, _FAIR, "ami") < 0,
            "Find an answer that ARI ranks above this one (0.267) and AMI below it (0.341).",
            "Keep one group whole, join one wrong pair, and leave the other items on their own.",
            ("ari", "ami"),
        ),
        ChallengeSpec(
            "nearly_identical",
            "Nearly identical, yet chance",
            lettered("XXXXXXXXY"),
            lettered("AAAAAAAAB"),
            lambda c: c.score("ari") < _ROUNDING and c.score("fmi") > 0.85,
            "Bring ARI down to 0 while FMI stays above 0.85.",
            "One move is enough. ARI is 0 for an answer that shuffling cannot make worse.",
            ("ari", "fmi", "rand"),
        ),
        ChallengeSpec(
            "one_item_pays",
            "The mean hides an item",
            _TRIPLES,
            _FAIR,
            lambda c: c.score("element") > 0.75 and bool(c.element_scores().min() < 0.3),
            "Get element-centric similarity above 0.75 while one item scores below 0.3.",
            "An item scores low among strangers. Get everything right but that item.",
            ("element",),
        ),
        ChallengeSpec(
            "element_at_chance",
            "Half marks for nothing",
            lettered("XXXXYYYY"),
            lettered("AAAABBBB"),
            lambda c: (
                c.score("element") > 0.5 - _ROUNDING and _equals(c, "nmi", 0) and _is_split(c)
            ),
            "Score 0.5 on element-centric similarity with at least two clusters and an NMI of 0.",
            "Keep the cluster sizes, and give each cluster half of each group.",
            ("element", "nmi", "ari"),
        ),
        ChallengeSpec(
            "skip_the_hard_ones",
            "Skip the hard ones",
            lettered("XXXXYYYYZZZZ"),
            lettered("AAB.BBC.CCA."),
            lambda c: isclose(ari_without_unassigned(c), 1) and c.score("ari") < 0.3,
            "Reach an ARI of 1 on the items you assign, while ARI on all items is below 0.3.",
            "Do not mend a mistake. Hide it among the unassigned items.",
            ("ari", ari_without_unassigned),
        ),
        ChallengeSpec(
            "pure_but_useless",
            "Pure but useless",
            _TRIPLES,
            _FAIR,
            lambda c: _equals(c, "purity", 1) and c.score("ari") < 0.3,
            "Reach a purity of 1 with ARI below 0.3.",
            "Purity never charges for another cluster.",
            ("purity", "ari"),
        ),
    ],
)
