// What stays where it is: floors, walls, buildings and items, in sight or remembered.

const LARGEST = 8; // cells by which a picture may reach up and left

export class Scenery {
  cells = new Map(); // the names of each one's pictures, from the floor up
  version = 0;
  #chunks = {};

  show({ area, scenery }) {
    const hasShrunk = Object.keys(this.#chunks).some((key) => !scenery[key]); // as in a replay that is wound back
    if (area.id !== this.area || hasShrunk) [this.area, this.cells, this.#chunks] = [area.id, new Map(), {}];
    for (const [key, chunk] of Object.entries(scenery)) {
      if (chunk === this.#chunks[key]) continue;
      for (const cell of Object.keys(this.#chunks[key] ?? {})) this.cells.delete(cell);
      for (const [cell, look] of Object.entries(chunk)) this.cells.set(cell, look.match(/[^ ;*]+/g) ?? []);
      this.#chunks[key] = chunk;
      this.version++;
    }
  }

  at(x, y) {
    return this.cells.get(`${x},${y}`);
  }
}

export function drawScenery(ctx, camera, scenery, album, time) {
  const [left, top] = camera.toCell(0, 0);
  const [right, bottom] = camera.toCell(camera.width, camera.height);
  const shown = [];
  for (let y = top; y <= bottom + LARGEST; y++)
    for (let x = left; x <= right + LARGEST; x++) if (scenery.at(x, y)) shown.push([[x, y], scenery.at(x, y)]);
  ctx.fillStyle = "#07080f";
  ctx.fillRect(0, 0, camera.width, camera.height);
  for (const [cell, [floor]] of shown) album.stamp(ctx, camera, floor, cell, time);
  for (const [cell, [, ...above]] of shown) for (const name of above) album.stamp(ctx, camera, name, cell, time);
}
