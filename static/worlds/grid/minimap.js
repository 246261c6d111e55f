// All that the hero knows of the world, a pixel to a cell.

import { blank } from "../../art/brush.js";
import { terrainOf } from "../../art/gallery.js";
import { el } from "../../dom.js";
import { PLACE } from "./overlays.js";

const SIDE = 264;
const LEAST = 36; // cells across, so that a new map is not all pixels

function colourOf(name) {
  const kind = terrainOf(name);
  return (
    kind.map ?? (kind.ore ?? kind.wall ?? kind.liquid ?? kind.ground ?? terrainOf(kind.on ?? "grass").ground).at(2)
  );
}

export class Minimap {
  canvas = el("canvas.minimap", { width: SIDE, height: SIDE, "aria-hidden": "true" });
  chunks = new Map();

  constructor(camera) {
    this.canvas.onclick = ({ offsetX, offsetY }) => {
      const scale = this.span / this.canvas.clientWidth;
      camera.lookAt(this.left + offsetX * scale, this.top + offsetY * scale);
    };
  }

  #paint(map, left, top, text) {
    const size = map.view.chunk;
    const chunk = { left, top, text, canvas: blank(size, size), xs: [], ys: [] };
    const ctx = chunk.canvas.getContext("2d");
    for (let index = 0; index < size * size; index++) {
      const [x, y] = [index % size, Math.floor(index / size)];
      const name = map.terrain(left + x, top + y);
      if (!name) continue;
      ctx.fillStyle = colourOf(name);
      ctx.fillRect(x, y, 1, 1);
      chunk.xs = [Math.min(left + x, ...chunk.xs), Math.max(left + x, ...chunk.xs)];
      chunk.ys = [Math.min(top + y, ...chunk.ys), Math.max(top + y, ...chunk.ys)];
    }
    return chunk;
  }

  show(map, party) {
    const { ground, chunk: size, you, beings, places, named_places: named = [] } = map.view;
    const chunks = Object.entries(ground).map(([key, text]) => {
      const [left, top] = key.split(",").map((part) => part * size);
      if (this.chunks.get(key)?.text !== text) this.chunks.set(key, this.#paint(map, left, top, text));
      return this.chunks.get(key);
    });
    const range = (values) => [Math.min(...values), Math.max(...values)];
    const heroes = [you, ...party];
    const [west, east] = range([...heroes.map(({ at }) => at[0]), ...chunks.flatMap(({ xs }) => xs)]);
    const [north, south] = range([...heroes.map(({ at }) => at[1]), ...chunks.flatMap(({ ys }) => ys)]);
    this.span = Math.max(LEAST, east - west + 7, south - north + 7);
    [this.left, this.top] = [Math.round((west + east - this.span) / 2), Math.round((north + south - this.span) / 2)];
    const ctx = this.canvas.getContext("2d");
    const scale = SIDE / this.span;
    const place = (x, y) => [Math.round((x - this.left) * scale), Math.round((y - this.top) * scale)];
    ctx.clearRect(0, 0, SIDE, SIDE);
    ctx.imageSmoothingEnabled = false;
    for (const { canvas, left, top } of chunks)
      ctx.drawImage(canvas, ...place(left, top), Math.ceil(size * scale), Math.ceil(size * scale));
    const dot = ([x, y], colour, radius) => {
      Object.assign(ctx, { fillStyle: colour, strokeStyle: "#141020", lineWidth: 2 });
      ctx.beginPath();
      ctx.arc(...place(x + 0.5, y + 0.5), radius, 0, 7);
      ctx.fill();
      ctx.stroke();
    };
    for (const key of Object.keys(places)) dot(key.split(",").map(Number), "#e8a070", 4);
    for (const being of Object.values(beings)) dot(being.at, being.name ? "#fff" : "#ef6455", 5);
    for (const { x, y } of named) dot([x, y], PLACE, 6);
    for (const { at } of party) dot(at, "#7db8f5", 7);
    dot(you.at, "#ffe08a", 7);
  }
}
