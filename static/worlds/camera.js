// Which part of the world is on the screen, and the gestures that change it.

import { clamp } from "../art/noise.js";
import { el } from "../dom.js";

const PANS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
const ZOOMS = { "+": 4 / 3, "=": 4 / 3, "-": 3 / 4 };
const LEAST_STRIDE = 12; // pixels that an arrow pans
const NARROW = 700;
const DRAG = 6; // pixels of movement past which a press is no click
const SHIFT = 30; // pixels that two fingers move together, past which it is no mere pinch
const DOUBLE_TAP = 400; // milliseconds

const pageScrolls = () => document.documentElement.scrollHeight > innerHeight + 1;

export class Camera {
  x = 0;
  y = 0;
  size = 0; // pixels to a unit of the world
  following = true;

  /** The `least`, `most` and `usual` size, and the usual one on a `narrow` screen. */
  constructor(sizes) {
    this.sizes = sizes;
  }

  frame(width, height, [x, y], elapsed) {
    Object.assign(this, { width, height });
    const first = !this.size;
    this.size ||= width < NARROW ? this.sizes.narrow : this.sizes.usual;
    if (!this.following) return;
    const far = Math.hypot(x - this.x, y - this.y) > 20;
    const share = first || far ? 1 : 1 - Math.exp(-elapsed * 4);
    this.x += (x - this.x) * share;
    this.y += (y - this.y) * share;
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

  toWorld(x, y) {
    return [this.x + (x - this.width / 2) / this.size, this.y + (y - this.height / 2) / this.size];
  }

  lookAt(x, y) {
    Object.assign(this, { following: false, x, y });
  }

  zoom(factor) {
    this.size = clamp(this.size * factor, this.sizes.least, this.sizes.most);
  }

  pan(x, y) {
    this.following = false;
    this.x += x / this.size;
    this.y += y / this.size;
  }

  /** Drag to pan, and wheel or pinch to zoom. `hover` gets a point on the screen or null, and `tap` a point. */
  listen(canvas, hover, tap) {
    const fingers = new Map();
    const spread = () => [...fingers.values()].reduce((a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]));
    const middle = () => [0, 1].map((axis) => [...fingers.values()].reduce((sum, at) => sum + at[axis], 0) / fingers.size);
    const isTogether = () => Math.hypot(...middle().map((value, axis) => value - began[axis])) > SHIFT;
    let began = [0, 0];
    let moved = 0;
    let wasFollowing = true;
    let lastTap = { timeStamp: -Infinity };
    canvas.onpointerdown = (event) => {
      if (event.button) return;
      canvas.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
      moved = fingers.size > 1 ? DRAG : 0;
      [began, wasFollowing] = [middle(), this.following];
    };
    canvas.onpointermove = ({ pointerId, offsetX: x, offsetY: y }) => {
      const last = fingers.get(pointerId);
      hover(last ? null : [x, y]);
      if (!last) return;
      const before = spread();
      fingers.set(pointerId, [x, y]);
      moved += Math.hypot(x - last[0], y - last[1]);
      if (fingers.size === 2) this.zoom(spread() / before || 1);
      if (moved > DRAG && (fingers.size === 1 || !this.following || isTogether())) {
        this.pan((last[0] - x) / fingers.size, (last[1] - y) / fingers.size);
      }
    };
    canvas.onpointerup = (event) => {
      if (!fingers.delete(event.pointerId) || moved >= DRAG) return;
      const isSecond = event.timeStamp - lastTap.timeStamp < DOUBLE_TAP;
      if (isSecond && Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < SHIFT) return;
      lastTap = event;
      tap([event.offsetX, event.offsetY]);
    };
    canvas.onpointercancel = (event) => {
      fingers.delete(event.pointerId);
      this.following = wasFollowing; // the swipe was for the page
    };
    canvas.onpointerleave = () => hover(null);
    canvas.onwheel = (event) => {
      if (pageScrolls() && !event.ctrlKey) return;
      event.preventDefault();
      this.zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 500));
    };
  }
}

/** Arrows pan, unless they are `steering` the hero. Tells whether the key panned. */
export function cameraKey(camera, event, steering) {
  const [pan, zoom] = [!steering && PANS[event.key], ZOOMS[event.key]];
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  if (zoom) camera.zoom(zoom);
  if (event.key === "f") camera.following = true;
  if (!pan) return false;
  event.preventDefault();
  const stride = Math.max(LEAST_STRIDE, camera.size);
  camera.pan(pan[0] * stride, pan[1] * stride);
  return true;
}

export const mapButton = (label, text, onclick) => el("button", { "aria-label": label, title: label, onclick }, text);

export function zoomButtons(camera, ...more) {
  const follow = mapButton("Follow the hero", "◎", () => (camera.following = !camera.following));
  const zoomIn = mapButton("Zoom in", "+", () => camera.zoom(ZOOMS["+"]));
  const zoomOut = mapButton("Zoom out", "−", () => camera.zoom(ZOOMS["-"]));
  return { follow, node: el("div.zoom", zoomIn, zoomOut, follow, more) };
}
