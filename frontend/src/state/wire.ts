// JSON with its arrays set aside in one binary buffer, as in clusterviz/widget/wire.py.

export interface Packed {
  json: string;
  buffers: (ArrayBufferView | ArrayBuffer)[];
}

/** The part of anywidget's model that we use. */
export interface Model {
  get(name: string): Packed | null;
  on(event: string, listener: (content: Packed, buffers: Packed["buffers"]) => void): void;
  send(content: object, callbacks: undefined, buffers: ArrayBuffer[]): void;
}

type Slot = [kind: "i" | "f", start: number, stop: number];

export function unpack<T>({ json, buffers: [data = new ArrayBuffer(0)] }: Packed): T {
  const [buffer, offset] = ArrayBuffer.isView(data) ? [data.buffer, data.byteOffset] : [data, 0];
  return JSON.parse(json, (_, value: { $array?: Slot } | null) => {
    if (!Array.isArray(value?.$array)) return value;
    const [kind, start, stop] = value.$array;
    // A copy, because a buffer inside a message need not be aligned to four bytes.
    const bytes = buffer.slice(offset + start, offset + stop);
    return kind === "i" ? new Int32Array(bytes) : new Float32Array(bytes);
  });
}

export function send(model: Model, message: object): void {
  const arrays: [start: number, bytes: Uint8Array][] = [];
  let size = 0;
  const json = JSON.stringify(message, (_, value) => {
    if (!(value instanceof Int32Array || value instanceof Float32Array)) return value;
    const start = size;
    size += value.byteLength;
    arrays.push([start, new Uint8Array(value.buffer, value.byteOffset, value.byteLength)]);
    return { $array: [value instanceof Int32Array ? "i" : "f", start, size] satisfies Slot };
  });
  const data = new Uint8Array(size);
  for (const [start, bytes] of arrays) data.set(bytes, start);
  model.send({ json }, undefined, size ? [data.buffer] : []);
}
