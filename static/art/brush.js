// Pixel art from a few strokes. A cell is 16 x 16, and a sprite may overhang it by 8 at the sides and 16 above.

import { dither, hash, tone } from "./noise.js";

export const CELL = 16;
export const SPRITE = { left: 8, top: 16, width: 32, height: 34 };
const INK = "#1b1426";

export function blank(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height });
}

class Brush {
  constructor(ctx, seed) {
    this.ctx = ctx;
    this.seed = seed;
    this.draws = 0;
  }

  /** From 0 to 1, and the same each time this sprite is painted. */
  random() {
    return hash(this.draws++, this.seed, 5);
  }

  rect(x, y, width, height, colour) {
    this.ctx.fillStyle = colour;
    this.ctx.fillRect(Math.round(x), Math.round(y), width, height);
  }

  dot(x, y, colour) {
    this.rect(x, y, 1, 1, colour);
  }

  line(x, y, toX, toY, colour, width = 1) {
    const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1);
    for (let i = 0; i <= steps; i++)
      this.rect(x + ((toX - x) * i) / steps, y + ((toY - y) * i) / steps, width, 1, colour);
  }

  /** An ellipse lit from the upper left. `rough`, from 0 to 1, makes it leafy or craggy. */
  ball(centreX, centreY, radiusX, radiusY, ramp, rough = 0) {
    for (let y = Math.floor(centreY - radiusY - 1); y <= centreY + radiusY; y++) {
      for (let x = Math.floor(centreX - radiusX - 1); x <= centreX + radiusX; x++) {
        const [u, v] = [(x + 0.5 - centreX) / radiusX, (y + 0.5 - centreY) / radiusY];
        const grain = (hash((x + (y & 1)) >> 1, y, this.seed) - 0.5) * rough;
        const far = u * u + v * v;
        const light = 0.62 - 0.2 * u - 0.33 * v - 0.2 * far + grain * 0.45 + dither(x, y) * 0.07;
        if (far <= 1 + grain * 0.5) this.dot(x, y, tone(ramp, light));
      }
    }
  }

  /** A rectangle with a lit top and a shaded foot. */
  box(x, y, width, height, ramp) {
    this.rect(x, y, width, height, tone(ramp, 0.5));
    this.rect(x + width - 1, y, 1, height, tone(ramp, 0.3));
    this.rect(x, y, width, 1, tone(ramp, 0.75));
    this.rect(x, y + height - 1, width, 1, tone(ramp, 0.25));
  }

  /** A letter for each pixel. Letters that the palette lacks are left clear. */
  rows(x, y, rows, palette) {
    rows.forEach((row, down) =>
      [...row].forEach((c, across) => palette[c] && this.dot(x + across, y + down, palette[c])),
    );
  }
}

/** A sprite of whatever `paint(brush)` draws, with a dark outline. */
export function sprite(paint, { seed = 0, flip = false } = {}) {
  const drawing = blank(SPRITE.width, SPRITE.height);
  const ctx = drawing.getContext("2d");
  ctx.setTransform(flip ? -1 : 1, 0, 0, 1, SPRITE.left + (flip ? CELL : 0), SPRITE.top);
  paint(new Brush(ctx, seed));
  const framed = blank(SPRITE.width, SPRITE.height);
  const frame = framed.getContext("2d");
  for (const [x, y] of [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ])
    frame.drawImage(drawing, x, y);
  frame.globalCompositeOperation = "source-in";
  frame.fillStyle = `${INK}d0`;
  frame.fillRect(0, 0, SPRITE.width, SPRITE.height);
  frame.globalCompositeOperation = "source-over";
  frame.drawImage(drawing, 0, 0);
  return framed;
}
