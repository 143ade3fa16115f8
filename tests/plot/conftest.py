import warnings

import matplotlib.pyplot as plt
import pytest


@pytest.fixture(autouse=True)
def _no_window_no_warning_no_change_of_style():
    plt.switch_backend("agg")
    before = dict(plt.rcParams)
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        warnings.simplefilter("error", RuntimeWarning)
        yield
    plt.close("all")
    assert dict(plt.rcParams) == before
