/** Runs `compute` again only when one of its inputs is no longer the same object. */
export function memo<T = void>(): (inputs: unknown[], compute: () => T) => T {
  let last: { inputs: unknown[]; value: T } | undefined;
  return (inputs, compute) => {
    const before = last?.inputs;
    const isSame = before?.length === inputs.length && inputs.every((x, i) => x === before[i]);
    if (!last || !isSame) last = { inputs, value: compute() };
    return last.value;
  };
}

/** Runs `compute` once for each object, for as long as that object lives. */
export function memoOf<K extends object, T>(compute: (key: K) => T): (key: K) => T {
  const known = new WeakMap<K, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as T;
  };
}

const LAG_MS = 60;

/** Runs `work` a moment later, once for a burst of calls, so that an edit is painted first. */
export function lagging(work: () => void): () => void {
  let isDue = false;
  const run = () => {
    isDue = false;
    work();
  };
  return () => {
    if (!isDue) setTimeout(run, LAG_MS);
    isDue = true;
  };
}
