// Paints a square of ground pixel by pixel. Cells are blended through noise, so shores and cliffs wander.

import { blank, CELL } from "../../art/brush.js";
import { terrainOf } from "../../art/gallery.js";
import { dither, ease, hash, noise, tone } from "../../art/noise.js";
import { SAND } from "../../art/ramps.js";

export const PATCH = 6; // cells along a side
export const RIM = 2; // cells around a patch that have a say in it
const WAVES = 4; // frames, for a patch with water in it
const SIDE = PATCH * CELL;
const SPAN = PATCH + 2 * RIM;
const EDGE = 8; // pixels surveyed beyond the patch, for the cliffs' faces and shadows
const FIELD = SIDE + 2 * EDGE;
const CLIFF = 7;
const PETALS = ["#fdf6e3", "#ffe58a", "#f7b8d2", "#a9c4ff"];
// Four by four pixels each: what is lighter, and what is darker.
const BLOOM = [0, 1, 0, 0, 1, 2, 1, 0, 0, 1, -1, 0, 0, -1, 0, 0];
const TUFT = [0, 0, 1, 0, 1, 0, -1, 0, -1, 0, -1, 0, 0, -1, 0, 0];
const AROUND = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];

const rampOf = (kind) => kind.wall ?? kind.liquid ?? kind.ground;

/** The cells that matter. An unknown one borrows a neighbour's kind, so that the known fades out and does not end. */
function cellsOf(map, left, top) {
  return Array.from({ length: SPAN * SPAN }, (_, index) => {
    const [x, y] = [left - RIM + (index % SPAN), top - RIM + Math.floor(index / SPAN)];
    const own = map.terrain(x, y);
    const near = AROUND.map(([dx, dy]) => map.terrain(x + dx, y + dy)).filter(Boolean);
    const named = terrainOf(own ?? near[0] ?? "grass");
    const kind = rampOf(named) ? named : terrainOf(named.on ?? "grass");
    const depth = kind.liquid ? 1 - near.filter((name) => !terrainOf(name).liquid).length / 4 : 0;
    return { kind, ramp: rampOf(kind), known: own ? 1 : 0, wet: kind.liquid ? 1 : 0, depth: Math.max(0, depth) };
  });
}

/** For each pixel, the first of the four cells around it and their weights. The noise repeats with each patch. */
const BLENDS = Array.from({ length: FIELD * FIELD }, (_, at) => {
  const [x, y] = [(at % FIELD) - EDGE, Math.floor(at / FIELD) - EDGE];
  const wander = (salt) => (noise((x * 16) / SIDE, (y * 16) / SIDE, salt, 16) - 0.5) * 0.26;
  const [u, v] = [(x + 0.5) / CELL + RIM - 0.5 + wander(1), (y + 0.5) / CELL + RIM - 0.5 + wander(2)];
  const [across, down] = [ease(u % 1), ease(v % 1)];
  const weights = [(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down];
  return { first: Math.floor(v) * SPAN + Math.floor(u), weights };
});

/** For each pixel: the kind that wins it, and how known, wet and deep it is. */
function survey(cells) {
  const kinds = new Array(FIELD * FIELD);
  const [known, wet, depth] = [0, 0, 0].map(() => new Float32Array(FIELD * FIELD));
  const four = [];
  for (let at = 0; at < kinds.length; at++) {
    const { first, weights } = BLENDS[at];
    for (let i = 0; i < 4; i++) {
      const cell = (four[i] = cells[first + (i >> 1) * SPAN + (i & 1)]);
      known[at] += weights[i] * cell.known;
      wet[at] += weights[i] * cell.wet;
      depth[at] += weights[i] * cell.depth;
    }
    let best = 0;
    for (let i = 0; i < 4; i++) {
      let claim = four[i].kind.wall ? 0.12 : 0;
      for (let j = 0; j < 4; j++) if (four[j].ramp === four[i].ramp) claim += weights[j];
      if (claim <= best) continue;
      best = claim;
      kinds[at] = four[i].kind;
    }
  }
  return { kinds, known, wet, depth };
}

function rock({ kinds }, at, x, y, ramp) {
  let drop = 1;
  while (drop <= CLIFF && kinds[at + drop * FIELD].wall) drop++;
  if (drop < CLIFF) return tone(ramp, 0.02 + drop * 0.04 + (noise(x / 1.6, y / 7, 3) - 0.4) * 0.36);
  if (drop === CLIFF || !kinds[at - FIELD].wall || !kinds[at - 1].wall) return tone(ramp, 0.75);
  if (!kinds[at + 1].wall) return tone(ramp, 0.2);
  const ledge = (down) => Math.floor(noise(x / 11, (y + down) / 8, 4) * 3.4);
  const relief = Math.sign(ledge(1) - ledge(0));
  return tone(ramp, 0.42 + ledge(0) * 0.07 + relief * 0.17 + (hash(x, y, 4) < 0.03 ? 0.14 : 0));
}

function water({ wet, depth }, at, x, y, ramp, wave) {
  const phase = (wave / WAVES) * 2 * Math.PI;
  const swell = Math.sin(phase + noise(x / 13, y / 13, 5) * 9);
  if (wet[at] < 0.63 + swell * 0.09) return ramp.at(-1);
  const glint = noise(x / 6, y / 1.3, 6) + Math.sin(phase + noise(x / 9, y / 4, 7) * 14) * 0.09 > 0.89;
  const level = 0.2 + (1 - depth[at]) * 0.32 + (1 - wet[at]) * 0.9 + (noise(x / 20, y / 12, 8) - 0.5) * 0.22;
  return tone(ramp, Math.min(0.8, level + dither(x, y) * 0.08 + (glint ? 0.26 : 0)));
}

function land({ wet }, at, x, y, kind) {
  if (wet[at] > 0.07 + hash(x, y, 9) * 0.08) return tone(SAND, 0.85 - wet[at] * 1.5);
  let level = 0.12 + noise(x / 34, y / 26, 10) * 0.5 + noise(x / 6, y / 4, 11) * 0.26 + dither(x, y) * 0.07;
  if (kind.flowers) {
    const luck = hash(x >> 2, y >> 2, 12);
    const spot = (y & 3) * 4 + (x & 3);
    if (luck < 0.1 && luck < (noise((x >> 2) / 10, (y >> 2) / 10, 13) - 0.58) * 0.3) {
      if (BLOOM[spot] > 0) return BLOOM[spot] > 1 ? "#f0a030" : tone(PETALS, hash(x >> 5, y >> 5, 14));
      level += BLOOM[spot] * 0.4;
    } else if (luck > 0.88) level += TUFT[spot] * 0.3;
  } else if (kind.pebbles) {
    level += hash(x >> 1, y, 16) < 0.025 ? 0.45 : hash(x >> 1, y - 1, 16) < 0.025 ? -0.4 : 0;
  }
  return tone(kind.ground, level);
}

const numbers = new Map();

function put(pixels, index, colour, light, alpha) {
  const rgb = numbers.get(colour) ?? numbers.set(colour, parseInt(colour.slice(1, 7), 16)).get(colour);
  pixels[index] = (rgb >> 16) * light;
  pixels[index + 1] = ((rgb >> 8) & 255) * light;
  pixels[index + 2] = (rgb & 255) * (light + (1 - light) * 0.4); // shadows are bluish
  pixels[index + 3] = alpha * 255;
}

/** Canvases of the patch whose first cell is (left, top): one, or one for each wave. */
export function paintPatch(map, left, top) {
  const cells = cellsOf(map, left, top);
  const field = survey(cells);
  const frames = Array.from({ length: cells.some((cell) => cell.wet) ? WAVES : 1 }, () => new ImageData(SIDE, SIDE));
  for (let index = 0; index < SIDE * SIDE; index++) {
    const x = left * CELL + (index % SIDE);
    const y = top * CELL + Math.floor(index / SIDE);
    const at = (Math.floor(index / SIDE) + EDGE) * FIELD + (index % SIDE) + EDGE;
    const alpha = Math.min(1, Math.round(field.known[at] * 5.5 + dither(x, y) * 0.9 - 0.2) / 4);
    if (alpha <= 0) continue;
    const kind = field.kinds[at];
    const light = !kind.wall && (field.kinds[at - 3 * FIELD - 1].wall || field.kinds[at - 2].wall) ? 0.66 : 1;
    const still = kind.wall ? rock(field, at, x, y, kind.wall) : kind.ground && land(field, at, x, y, kind);
    for (let wave = 0; wave < frames.length; wave++) {
      put(frames[wave].data, index * 4, still ?? water(field, at, x, y, kind.liquid, wave), light, alpha);
    }
  }
  return frames.map((frame) => {
    const canvas = blank(SIDE, SIDE);
    canvas.getContext("2d").putImageData(frame, 0, 0);
    return canvas;
  });
}
