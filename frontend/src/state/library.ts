import type { Library } from "./sent";
import { unarchive, unpack } from "./wire";

let loading: Promise<Library>;

/** Python appends a call of this to the bundle, in clusterviz/widget/bundle.py. */
export function useLibrary(archive: string): void {
  loading = unarchive(archive).then((sections) => unpack<Library>(sections.library));
}

export function library(): Promise<Library> {
  return loading;
}
