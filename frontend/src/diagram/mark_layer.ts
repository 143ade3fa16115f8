import { html, set, setText, svg } from "../shared/dom";
import { decimal, integer } from "../shared/format";
import { SIDES } from "../state/protocol";
import { pathThrough } from "./geometry";
import type { Stage } from "./stage";
import { describeItem } from "./words";

/** What follows the pointer: the lasso, the ring and tooltip of an item, and a carried bundle. */
export function markLayer(stage: Stage) {
  const lasso = svg("path", "cv-lasso");
  const ring = svg("circle", "cv-ring");
  const count = svg("text");
  const bundle = svg("g", "cv-bundle", svg("circle", { r: 16 }), count);
  const tooltip = html("div", { class: "cv-tooltip", hidden: true });

  const update = () => {
    const { view, board, drag, store, camera } = stage;
    set(lasso, { d: stage.lasso && `${pathThrough(stage.lasso)}Z` });

    const item = drag || stage.lasso ? undefined : view.hovered;
    const [cx, cy] = item === undefined ? [0, 0] : stage.screenAt(item);
    const isShown = item !== undefined && stage.isInView([cx, cy]);
    const radius = stage.radius + 4;
    set(ring, { display: isShown && !board.isSmall ? undefined : "none", cx, cy, r: radius });

    const score = isShown ? view.itemScores?.scores?.[item] : undefined;
    const isNameOnItem = isShown && stage.radius > 12 && store.itemText(item).length <= 5;
    const isWanted = isShown && view.hoveredSide === stage.side;
    set(tooltip, { hidden: !isWanted || (isNameOnItem && score === undefined) });
    if (isWanted) {
      const scored = score === undefined ? "" : `, scores ${decimal(score)}`;
      setText(tooltip, describeItem(store, item, SIDES) + scored);
      const [width, height] = stage.size;
      const isLow = cy > height / 3;
      tooltip.style.left = `${(100 * cx) / width}%`;
      tooltip.style.top = `${(100 * (cy + (isLow ? -radius : radius))) / height}%`;
      tooltip.style.translate = `${(-100 * cx) / width}% ${isLow ? "-110%" : "10%"}`;
    }

    const at = drag?.at && (drag.items.length > 1 || !board.isSmall) ? drag.at : undefined;
    set(bundle, { display: at ? undefined : "none" });
    if (drag && at) {
      set(bundle, { transform: `translate(${camera.toScreen(at)})` });
      setText(count, integer(drag.items.length));
    }
  };
  return { el: svg("g", { "aria-hidden": true }, lasso, ring, bundle), tooltip, update };
}
