import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a slow fixture go to one worker, so that it is set up once."""
    for item in items:
        group = "lab" if "shared_lab" in item.fixturenames else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))
