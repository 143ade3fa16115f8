// JSON with its arrays set aside as binary buffers, as in clusterviz/widget/wire.py.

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

export function unpack<T>({ json, buffers }: Packed): T {
  const restore = (_: string, value: { $array?: string; buffer: number } | null) => {
    if (!value?.$array) return value;
    const view = buffers[value.buffer];
    // A copy, because a buffer inside a message need not be aligned to four bytes.
    const bytes = ArrayBuffer.isView(view)
      ? view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength)
      : view;
    return value.$array === "i" ? new Int32Array(bytes) : new Float32Array(bytes);
  };
  return JSON.parse(json, buffers.length ? restore : undefined);
}

export function send(model: Model, message: object): void {
  const buffers: ArrayBuffer[] = [];
  const json = JSON.stringify(message, (_, value) => {
    if (!(value instanceof Int32Array || value instanceof Float32Array)) return value;
    buffers.push(value.slice().buffer);
    return { $array: value instanceof Int32Array ? "i" : "f", buffer: buffers.length - 1 };
  });
  model.send({ json }, undefined, buffers);
}
