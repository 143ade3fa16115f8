"""Use and read one explorer on a page, through the hooks that it documents."""

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=30_000)

_PAINTED_BOX = """async canvas => {
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    const { data, width, height } = canvas.getContext("2d").getImageData(
        0, 0, canvas.width, canvas.height);
    let [left, top, right, bottom] = [1, 1, 0, 0];
    for (let i = 0; i < width * height; i++) {
        if (!data[4 * i + 3]) continue;
        const [x, y] = [(i % width + 0.5) / width, (Math.floor(i / width) + 0.5) / height];
        [left, right] = [Math.min(left, x), Math.max(right, x)];
        [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
    }
    return [left, top, right, bottom];
}"""


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Widget:
    def __init__(self, root):
        self.root, self.page = root, root.page
        self.status = root.locator(".cv-status")

    def side(self, side="predicted"):
        return self.root.locator(f"[data-side={side}]")

    def item(self, name, side="predicted"):
        return self.side(side).locator(f'[data-item="{name}"]')

    def cluster(self, name, side="predicted"):
        return self.side(side).locator(f'[data-cluster="{name}"]')

    def score(self, key):
        return self.root.locator(f'[data-measure="{key}"]')

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def control(self, label):
        return self.root.get_by_label(label, exact=True)

    def open_menu(self):
        if self.button("More").get_attribute("aria-expanded") != "true":
            self.button("More").click()

    def open_tab(self, name):
        self.root.get_by_role("tab", name=name).click()
        return self.root.locator("[data-panel]:visible")

    def spot(self, across, down, side="predicted"):
        """The page position of a point given as shares of a diagram's width and height."""
        box = self.side(side).locator(".cv-surface").bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def among_dots(self, across, down, side="predicted"):
        """As `spot`, but in shares of the box around the dots of a large diagram."""
        left, top, right, bottom = self.side(side).locator("canvas").evaluate(_PAINTED_BOX)
        return self.spot(left + across * (right - left), top + down * (bottom - top), side)

    def listed(self, name, side="predicted"):
        return self.side(side).locator(f'[data-listed="{name}"]')

    def clusters(self, side="predicted"):
        """Each item's cluster on a small diagram, run together, for names of one letter."""
        names = "all => all.map(item => item.ariaLabel.split(' ').at(-1)).join('')"
        return self.side(side).locator("[data-item]").evaluate_all(names)

    def move(self, item, cluster):
        self.control("Item").select_option(label=str(item))
        self.control("To cluster").select_option(label=cluster)

    def settle(self):
        """Wait for the kernel's answer, and for the items to finish gliding."""
        expect(self.root).not_to_have_attribute("data-unconfirmed", "")
        self.root.evaluate(
            "root => Promise.allSettled(root.getAnimations({ subtree: true }).map(a => a.finished))"
        )

    def carry(self, start, *stops):
        """Press at one place and move through the others. Each is a locator or a position."""
        start, *stops = (s if isinstance(s, tuple) else centre(s) for s in (start, *stops))
        self.page.mouse.move(*start)
        self.page.mouse.down()
        for stop in stops:
            self.page.mouse.move(*stop, steps=4)

    def drag(self, start, *stops):
        self.carry(start, *stops)
        self.page.mouse.up()
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def _values(self, attribute):
        return self.root.locator(f"[{attribute}]").evaluate_all(
            "(all, a) => Object.fromEntries(all.map(e => [e.getAttribute(a), e.dataset.value]))",
            attribute,
        )

    def scores(self):
        values = self._values("data-measure")
        return {k: None if v in ("undefined", None) else float(v) for k, v in values.items()}

    def pairs(self):
        return {kind: int(text) for kind, text in self._values("data-pairs").items()}

    def assert_shows(self, comparison):
        self.settle()
        shown = self.scores()
        assert shown
        expected = {k: None if v != v else v for k, v in comparison.scores(*shown).items()}
        assert shown == pytest.approx(expected, abs=1e-12)
        pairs = comparison.pairs
        assert self.pairs() == {"tp": pairs.tp, "fn": pairs.fn, "fp": pairs.fp, "tn": pairs.tn}

    def copied_code(self):
        self.open_menu()
        self.button("Copy as Python").click()
        expect(self.root.get_by_text("Copied.")).to_be_visible()
        self.press("Escape")
        return self.page.evaluate("navigator.clipboard.readText()")
