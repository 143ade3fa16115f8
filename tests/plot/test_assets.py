import runpy
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[2]


def test_the_script_redraws_the_committed_figures(tmp_path):
    runpy.run_path(str(ROOT / "scripts" / "draw_assets.py"))["main"](tmp_path)
    drawn = sorted(tmp_path.iterdir())
    assert [path.stem for path in drawn] == ["gates-fig1", "gates-fig2", "pair-confusion"]
    for path in drawn:
        with Image.open(path) as fresh, Image.open(ROOT / "assets" / path.name) as committed:
            assert fresh.size == committed.size
