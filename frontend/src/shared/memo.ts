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
