import "./styles/base.css";
import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/challenge.css";
import "./styles/diagram.css";
import "./styles/scores.css";
import "./styles/formula.css";
import "./styles/mixing.css";
import "./styles/tabs.css";
import "./styles/matrix.css";
import "./styles/tables.css";
import "./styles/charts.css";
import { mount } from "./explorer";
import { Store } from "./state/store";
import type { Model } from "./state/wire";

/** anywidget calls this once for each explorer, and `render` once for each view of it. */
export default () => {
  let store: Store;
  return {
    initialize({ model }: { model: Model }) {
      store = new Store(model);
      return () => store.link.close();
    },
    render({ el }: { el: HTMLElement }) {
      const lifetime = new AbortController();
      mount(store, el, lifetime.signal);
      return () => lifetime.abort();
    },
  };
};
