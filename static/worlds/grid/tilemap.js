// Questions about a grid view: what is in a cell, whether it is in sight, and when it last was.

const TICK = 0.45; // seconds of world time

export class TileMap {
  constructor(view) {
    this.view = view;
    [this.width, this.height] = view.size;
    this.chunks = new Map();
    for (const [key, text] of Object.entries(view.ground)) {
      const [column, row] = key.split(",").map(Number);
      this.chunks.set(row * 65536 + column, { key, text });
    }
  }

  holds(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  #chunk(x, y) {
    const size = this.view.chunk;
    return this.holds(x, y) ? this.chunks.get(Math.floor(y / size) * 65536 + Math.floor(x / size)) : undefined;
  }

  #index(x, y) {
    const size = this.view.chunk;
    return (y % size) * Math.min(size, this.width - x + (x % size)) + (x % size);
  }

  glyph(x, y) {
    return this.#chunk(x, y)?.text[this.#index(x, y)] ?? " ";
  }

  /** The name of the terrain, or nothing where the hero has never looked. */
  terrain(x, y) {
    const glyph = this.glyph(x, y);
    return glyph === " " ? undefined : (this.view.legend[glyph] ?? "strange ground");
  }

  inSight(x, y) {
    const { at, rows } = this.view.sight;
    return (rows[y - at[1]]?.[x - at[0]] ?? " ") !== " ";
  }

  /** The world's time when the cell was last seen, or 0. */
  seenAt(x, y) {
    return (this.view.seen[this.#chunk(x, y)?.key]?.[this.#index(x, y)] ?? 0) * TICK;
  }

  beingAt(x, y) {
    return Object.values(this.view.beings).find(({ at }) => at[0] === x && at[1] === y);
  }

  thingsAt(x, y) {
    return this.view.places[`${x},${y}`]?.things ?? [];
  }
}
