// Finds the art for a name, and keeps what has been painted.

import { el } from "../dom.js";
import { blank, CELL, SPRITE, sprite } from "./brush.js";
import { figures, guessFigure } from "./figures.js";
import { guessItem, items } from "./items.js";
import { guessTerrain, nuggets, terrain } from "./terrain.js";

const MOST_KEPT = 1500;
const tables = {};
const painted = new Map();
let party = [];

/** Lay a game's art over the usual: an object with any of `terrain`, `figures` and `items`. */
export function useArt(art) {
  for (const [name, usual] of Object.entries({ terrain, figures, items }))
    tables[name] = new Map(Object.entries({ ...usual, ...art[name] }));
  painted.clear();
}
useArt({});

/** The heroes who play together. Each is dressed by its seat, since two names may hash to the same looks. */
export function setParty(names) {
  if (names.join() !== party.join()) painted.clear();
  party = names;
}

function kept(key, make) {
  if (painted.size > MOST_KEPT) painted.clear();
  if (!painted.has(key)) painted.set(key, make());
  return painted.get(key);
}

export function terrainOf(name) {
  if (!tables.terrain.has(name)) tables.terrain.set(name, guessTerrain(name));
  return tables.terrain.get(name);
}

export function terrainSprite(name, seed) {
  const { paint, ore } = terrainOf(name);
  return kept(`terrain ${name} ${seed}`, () => sprite(paint ?? ((b) => nuggets(b, ore)), { seed }));
}

export function figureSprite(thing, step = 0) {
  const facing = thing.facing || "south";
  const key = ["figure", thing.kind, thing.name, facing, step, thing.worn, Boolean(thing.burning)].join();
  const paint = tables.figures.get(thing.kind) ?? guessFigure;
  const pose = { facing, step, thing, seat: party.indexOf(thing.name) };
  return kept(key, () => sprite((b) => paint(b, pose), { flip: facing === "west" }));
}

function cropped(source, top, size) {
  const canvas = blank(size, size);
  canvas.getContext("2d").drawImage(source, (size - CELL) / 2 - SPRITE.left, -SPRITE.top - top);
  return canvas.toDataURL();
}

export function itemSprite(name) {
  return kept(`item ${name}`, () => sprite(tables.items.get(name) ?? ((b) => guessItem(b, name))));
}

/** An image element for an item or a structure. */
export function icon(name) {
  const built = tables.figures.has(name) && !tables.items.has(name);
  const source = () => (built ? cropped(figureSprite({ kind: name }), -4, 20) : cropped(itemSprite(name), 0, 16));
  return el("img.icon", { src: kept(`icon ${name}`, source), alt: "" });
}

export function portrait(name) {
  const source = () => cropped(figureSprite({ kind: "player", name }), -6, 16);
  return el("img.portrait", { src: kept(`portrait ${name}`, source), alt: "" });
}
