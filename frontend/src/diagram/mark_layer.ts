import { html, set, setText, svg } from "../shared/dom";
import { decimal, integer } from "../shared/format";
import type { Point } from "../state/board";
import { SIDES } from "../state/protocol";
import { pathThrough } from "./geometry";
import type { Stage } from "./stage";
import { describeItem, describeTarget } from "./words";

/** What follows the pointer: the lasso, the ring and tooltip of an item, and a carried bundle. */
export function markLayer(stage: Stage) {
  const lasso = svg("path", "cv-lasso");
  const ring = svg("circle", "cv-ring");
  const count = svg("text");
  const bundle = svg("g", "cv-bundle", svg("circle", { r: "1.4em" }), count);
  const tooltip = html("div", { class: "cv-tooltip", hidden: true });

  /** Nothing where the item's own label says it all. */
  const describe = (item: number) => {
    const { view, store, board } = stage;
    const score = view.itemScores?.scores?.[item];
    const isNameOnItem = stage.radius > 12 && store.itemText(item).length <= 3;
    if (isNameOnItem && score === undefined && !board.memberships) return "";
    const scored = score === undefined ? "" : `, scores ${decimal(score)}`;
    return describeItem(view, item, SIDES) + scored;
  };
  const tell = (text: string, [x, y]: Point, gap: number) => {
    const [width, height] = stage.size;
    const isLow = y > height / 3;
    setText(tooltip, text);
    set(tooltip, { hidden: !text });
    tooltip.style.left = `${(100 * x) / width}%`;
    tooltip.style.top = `${(100 * (y + (isLow ? -gap : gap))) / height}%`;
    tooltip.style.translate = `${(-100 * x) / width}% ${isLow ? "-110%" : "10%"}`;
  };

  const update = () => {
    const { view, board, drag, store, camera } = stage;
    set(lasso, { d: stage.lasso && `${pathThrough(stage.lasso)}Z` });

    const item = drag || stage.lasso ? undefined : view.hovered;
    const [cx, cy] = item === undefined ? [0, 0] : stage.screenAt(item);
    const isShown = item !== undefined && stage.isInView([cx, cy]);
    const radius = stage.radius + 4;
    set(ring, { display: isShown && !board.isSmall ? undefined : "none", cx, cy, r: radius });

    if (drag?.at && drag.target !== undefined && !stage.names.has(drag.target) && stage.canZoom) {
      tell(
        `To ${describeTarget(store, stage.side, drag.target)}`,
        camera.toScreen(drag.at),
        1.3 * stage.em,
      );
    } else if (isShown && view.hoveredSide === stage.side) tell(describe(item), [cx, cy], radius);
    else set(tooltip, { hidden: true });

    const at = drag?.at && (drag.items.length > 1 || !board.isSmall) ? drag.at : undefined;
    set(bundle, { display: at ? undefined : "none" });
    if (drag && at) {
      set(bundle, { transform: `translate(${camera.toScreen(at)})` });
      setText(count, integer(drag.items.length));
    }
  };
  return { el: svg("g", { "aria-hidden": true }, lasso, ring, bundle), tooltip, update };
}
