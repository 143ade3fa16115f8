// Lends `use` the store of an explorer whose kernel never answers, with seeded random numbers.
async function withStore(sections, use) {
  for (const section of Object.values(sections)) {
    section.buffers = section.buffers.map((bytes) => Uint8Array.from(bytes));
  }
  const { store, close } = await clusterviz.connect({
    get: (name) => sections[name.replace("_cv_", "")],
    on() {},
    send() {},
    widget_manager: { get_model: async () => ({}) },
  });
  let seed = 1;
  Math.random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  try {
    return await use(store);
  } finally {
    close();
  }
}
