// Which part of the world is on the screen, and the gestures that change it.

import { CELL, SPRITE } from "../../art/brush.js";
import { clamp } from "../../art/noise.js";

const ZOOMS = [12, 96]; // pixels to a cell
const DRAG = 6; // pixels of movement past which a press is no click

export class Camera {
  x = 0;
  y = 0;
  size = 0;
  following = true;

  frame(width, height, [x, y], elapsed) {
    Object.assign(this, { width, height });
    this.size ||= width < 700 ? 32 : 48;
    if (!this.following) return;
    const far = Math.hypot(x + 0.5 - this.x, y + 0.5 - this.y) > 20;
    const share = far ? 1 : 1 - Math.exp(-elapsed * 4);
    this.x += (x + 0.5 - this.x) * share;
    this.y += (y + 0.5 - this.y) * share;
  }

  /** Whole device pixels, or seams would show between the patches. */
  toScreen(x, y) {
    const ratio = Math.min(2, devicePixelRatio);
    const snap = (value) => Math.round(value * ratio) / ratio;
    return [
      snap(x * this.size) + snap(this.width / 2 - this.x * this.size),
      snap(y * this.size) + snap(this.height / 2 - this.y * this.size),
    ];
  }

  toCell(x, y) {
    return [
      Math.floor(this.x + (x - this.width / 2) / this.size),
      Math.floor(this.y + (y - this.height / 2) / this.size),
    ];
  }

  /** The cells on the screen, and those just off it whose sprites may reach in. */
  bounds(map) {
    const [left, top] = this.toCell(0, 0);
    const [right, bottom] = this.toCell(this.width, this.height);
    return {
      left: Math.max(0, left - 1),
      top: Math.max(0, top - 1),
      right: Math.min(map.width - 1, right + 1),
      bottom: Math.min(map.height - 1, bottom + 1),
    };
  }

  stamp(ctx, sprite, x, y, scale = 1) {
    const pixel = (this.size / CELL) * scale;
    const [left, top] = this.toScreen(x, y);
    ctx.drawImage(
      sprite,
      left - SPRITE.left * pixel,
      top - SPRITE.top * pixel,
      SPRITE.width * pixel,
      SPRITE.height * pixel,
    );
  }

  zoom(factor) {
    this.size = clamp(this.size * factor, ...ZOOMS);
  }

  pan(x, y) {
    this.following = false;
    this.x += x / this.size;
    this.y += y / this.size;
  }

  /** Drag to pan, and wheel or pinch to zoom. `hover` gets a point or null, and `tap` a cell. */
  listen(canvas, hover, tap) {
    const fingers = new Map();
    const spread = () => [...fingers.values()].reduce((a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]));
    let moved = 0;
    canvas.onpointerdown = (event) => {
      if (event.button) return;
      canvas.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
      moved = fingers.size > 1 ? DRAG : 0;
    };
    canvas.onpointermove = ({ pointerId, offsetX: x, offsetY: y }) => {
      const last = fingers.get(pointerId);
      hover(last ? null : [x, y]);
      if (!last) return;
      const before = spread();
      fingers.set(pointerId, [x, y]);
      moved += Math.hypot(x - last[0], y - last[1]);
      if (fingers.size === 2) this.zoom(spread() / before || 1);
      else if (moved > DRAG) this.pan(last[0] - x, last[1] - y);
    };
    canvas.onpointerup = (event) => {
      if (fingers.delete(event.pointerId) && moved < DRAG) tap(this.toCell(event.offsetX, event.offsetY));
    };
    canvas.onpointercancel = (event) => fingers.delete(event.pointerId);
    canvas.onpointerleave = () => hover(null);
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 500));
    };
  }
}
