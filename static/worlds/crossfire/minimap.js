// All that the hero knows of the area, in small.

import { blank } from "../../art/brush.js";
import { el } from "../../dom.js";
import { Camera } from "../camera.js";

const SIDE = 264;
const LEAST = 28; // cells across
const REPAINT = 1; // seconds

export class Minimap {
  canvas = el("canvas.minimap", { width: SIDE, height: SIDE, "aria-hidden": "true" });
  #ground = blank(SIDE, SIDE);
  #lens = Object.assign(new Camera({}), { width: SIDE, height: SIDE });
  #painted = { at: -REPAINT };

  constructor(camera, album) {
    this.album = album;
    this.canvas.onclick = ({ offsetX, offsetY }) => {
      const scale = SIDE / this.canvas.clientWidth;
      camera.lookAt(...this.#lens.toWorld(offsetX * scale, offsetY * scale));
    };
  }

  #paint(scenery) {
    const cells = [...scenery.cells].map(([key, names]) => [key.split(",").map(Number), names]);
    const range = (axis) => cells.reduce(([low, high], [at]) => [Math.min(low, at[axis]), Math.max(high, at[axis])], [Infinity, 0]);
    const [[west, east], [north, south]] = [range(0), range(1)];
    const size = SIDE / Math.max(LEAST, east - west + 3, south - north + 3);
    Object.assign(this.#lens, { x: (west + east + 1) / 2, y: (north + south + 1) / 2, size });
    const ctx = this.#ground.getContext("2d");
    ctx.clearRect(0, 0, SIDE, SIDE);
    for (const [at, [floor]] of cells) this.album.stamp(ctx, this.#lens, floor, at);
    for (const [at, [, ...above]] of cells) for (const name of above) this.album.stamp(ctx, this.#lens, name, at);
  }

  draw(view, scenery, now) {
    const [last, stamp] = [this.#painted, `${scenery.version} ${this.album.decoded}`];
    if (scenery.area !== last.area || (stamp !== last.stamp && now - last.at > REPAINT)) {
      this.#paint(scenery);
      this.#painted = { area: scenery.area, stamp, at: now };
    }
    const ctx = this.canvas.getContext("2d");
    ctx.clearRect(0, 0, SIDE, SIDE);
    ctx.drawImage(this.#ground, 0, 0);
    const dot = ([x, y], colour, radius) => {
      Object.assign(ctx, { fillStyle: colour, strokeStyle: "#141020", lineWidth: 2 });
      ctx.beginPath();
      ctx.arc(...this.#lens.toScreen(x + 0.5, y + 0.5), radius, 0, 7);
      ctx.fill();
      ctx.stroke();
    };
    for (const { at, stance } of Object.values(view.beings)) dot(at, stance === "peaceful" ? "#fff" : "#ef6455", 4.5);
    dot(view.you.at, "#ffe08a", 7);
  }
}
