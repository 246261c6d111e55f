// A camera over square cells.

import { CELL, SPRITE } from "../../art/brush.js";
import { Camera } from "../camera.js";

export class TileCamera extends Camera {
  constructor() {
    super({ least: 12, most: 96, usual: 48, narrow: 32 });
  }

  toCell(x, y) {
    return this.toWorld(x, y).map(Math.floor);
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
    const [width, height] = [SPRITE.width * pixel, SPRITE.height * pixel];
    ctx.drawImage(sprite, left - SPRITE.left * pixel, top - SPRITE.top * pixel, width, height);
  }
}
