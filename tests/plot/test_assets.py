import runpy
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).parents[2]
# Coarse enough that other fonts and margins move little from one tile to the next.
TILES = (4, 2)


def ink(path):
    """The size, and for each tile its mean darkness and its mean strength of colour."""
    with Image.open(path) as picture:
        rgb = np.asarray(picture.convert("RGB"), dtype=np.float32)
    layers = 255 - rgb.mean(axis=2), np.ptp(rgb, axis=2)
    tiles = [Image.fromarray(layer).resize(TILES, Image.Resampling.BILINEAR) for layer in layers]
    return rgb.shape, np.array([np.asarray(tile) for tile in tiles])


def test_the_script_redraws_the_committed_figures(tmp_path):
    runpy.run_path(str(ROOT / "scripts" / "draw_assets.py"))["main"](tmp_path)
    drawn = sorted(tmp_path.iterdir())
    assert [path.stem for path in drawn] == ["gates-fig1", "gates-fig2", "pair-confusion"]
    for path in drawn:
        (size, fresh), (committed_size, committed) = ink(path), ink(ROOT / "assets" / path.name)
        assert size == committed_size
        assert committed.min() > 1, f"Part of {path.name} is blank."
        np.testing.assert_allclose(fresh, committed, rtol=0.3, err_msg=path.name)
