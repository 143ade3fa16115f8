// Each explorer's own module. It is tiny, as a notebook saves a copy with every explorer: the
// bundle itself comes from one widget that they all share (clusterviz/widget/bundle.py).

import type * as Bundle from "./index";
import type { HostModel } from "./notebook";

const page = globalThis as { clustervizBundles?: Record<string, Promise<typeof Bundle>> };

async function load(model: HostModel, id: string): Promise<typeof Bundle> {
  const script = (await model.widget_manager.get_model(id)).get("script");
  const source = new Blob([script, "\nexport default clusterviz;"], { type: "text/javascript" });
  return (await import(URL.createObjectURL(source))).default;
}

/** anywidget calls this once for each explorer, and `render` once for each view of it. */
export default () => {
  let explorer: ReturnType<typeof Bundle.connect>;
  return {
    // Not awaited: anywidget gives up on a widget that takes over two seconds here.
    initialize({ model }: { model: HostModel }) {
      const id = String(model.get("_cv_bundle")).replace("IPY_MODEL_", "");
      page.clustervizBundles ??= {};
      page.clustervizBundles[id] ??= load(model, id);
      explorer = page.clustervizBundles[id].then((bundle) => bundle.connect(model));
      return async () => (await explorer).close();
    },
    render: async ({ el }: { el: HTMLElement }) => (await explorer).render(el),
  };
};
