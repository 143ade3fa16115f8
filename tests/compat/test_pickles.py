"""What a release stored opens whole, and what we store now names no private class."""

import pickle
import pickletools
from pathlib import Path

import pandas as pd
import pytest

import clusterviz as cv
from clusterviz._core.sequences import IndexValues
from tests.compat.write_pickles import examples, facts

RELEASED = pickle.loads((Path(__file__).parent / "0.1.pickle").read_bytes())


@pytest.mark.parametrize("name", RELEASED)
def test_a_pickle_of_the_first_release_opens_whole_and_can_be_stored_again(name):
    stored, expected = RELEASED[name]
    value = pickle.loads(stored)
    assert repr(value)
    assert repr(facts(value)) == repr(facts(pickle.loads(pickle.dumps(value))))
    if isinstance(value, cv.Comparison):
        assert facts(value)[0] == pytest.approx(expected[0], nan_ok=True)
        assert facts(value)[1:] == expected[1:]
    else:
        assert facts(value) == expected


def test_the_first_releases_holder_of_a_pandas_index_is_found():
    """pandas' own pickles do not open across its versions, so the file holds none."""
    assert pickle.loads(b"cclusterviz.values\nIndexValues\n.") is IndexValues


def test_new_pickles_name_public_classes_only():
    series = pd.Series(["x", "y"], index=["a", "b"])
    for value in [cv.compare(series, series), *examples().values()]:
        if isinstance(value, cv.Clustering | cv.Comparison):
            words = {str(word) for _, word, _ in pickletools.genops(pickle.dumps(value))}
            ours = {word for word in words if word.startswith("clusterviz")}
            assert ours == {type(value).__module__}
            assert repr(facts(pickle.loads(pickle.dumps(value)))) == repr(facts(value))


def test_the_first_releases_paths_still_lead_to_the_exported_classes():
    from clusterviz.limits import TooLargeError
    from clusterviz.measures import Measure

    assert (TooLargeError, Measure) == (cv.TooLargeError, cv.Measure)
