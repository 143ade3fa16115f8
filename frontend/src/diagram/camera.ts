import { clamp } from "../shared/format";
import type { Point } from "../state/board";

const MOST_ZOOM = 200;

/** The part of a board that is in view. A change makes a new one. */
export class Camera {
  constructor(
    readonly zoom = 1,
    readonly left = 0,
    readonly top = 0,
  ) {}

  toScreen([x, y]: Point): Point {
    return [(x - this.left) * this.zoom, (y - this.top) * this.zoom];
  }

  toBoard([x, y]: Point): Point {
    return [x / this.zoom + this.left, y / this.zoom + this.top];
  }

  /** Zoom about a point of the screen, then shift, without leaving a board of this size. */
  moved(factor: number, about: Point, [dx, dy]: Point, [width, height]: Point): Camera {
    const zoom = clamp(this.zoom * factor, 1, MOST_ZOOM);
    const [x, y] = this.toBoard(about);
    return new Camera(
      zoom,
      clamp(x - (about[0] + dx) / zoom, 0, width - width / zoom),
      clamp(y - (about[1] + dy) / zoom, 0, height - height / zoom),
    );
  }
}
