// Terrain by name. Each kind is `ground`, `liquid` or `wall` (with `ore` in it), or is painted `on` another kind.

import { rampFor } from "./noise.js";
import * as R from "./ramps.js";

function trunk(b, height) {
  b.rect(6, 14 - height, 4, height, R.WOOD[1]);
  b.rect(6, 14 - height, 1, height, R.WOOD[2]);
  b.rect(9, 14 - height, 1, height, R.WOOD[0]);
  b.rect(5, 13, 6, 1, R.WOOD[1]);
}

function pine(b) {
  trunk(b, 5);
  for (const [foot, half] of [
    [10, 9],
    [4, 7],
    [-2, 5],
  ]) {
    for (let up = 0; up < 10; up++) {
      const reach = Math.max(1, Math.round(half * (1 - up / 10.5)));
      for (let x = -reach; x < reach; x++) {
        const light = 2.3 - (1.5 * x) / reach - (up > 3 && foot > 0 ? 1.2 : 0) + (b.random() - 0.5) * 1.2;
        if (up || x & 1) b.dot(8 + x, foot - up, R.PINE[Math.max(0, Math.min(4, Math.round(light)))]);
      }
    }
  }
}

function tree(b) {
  const sort = b.random();
  if (sort < 0.3) return pine(b);
  const leaf = sort > 0.88 ? R.AUTUMN : R.LEAF;
  trunk(b, 8);
  b.ball(8, 3, 8.5, 6.5, leaf.slice(0, 3), 0.6);
  for (const [x, y, size] of [
    [12, 2, 4.6],
    [3.5, 2, 4.6],
    [10.5, -3, 4.6],
    [6, -4, 5],
    [7.5, 1, 4.4],
  ]) {
    b.ball(x + b.random() - 0.5, y + b.random() * 2 - 1, size, size - 0.4, leaf, 0.6);
  }
}

function bush(b) {
  for (const [x, y] of [
    [5, 10],
    [11, 10],
    [8, 7.5],
  ])
    b.ball(x, y, 4.2, 3.8, R.LEAF.slice(1), 0.6);
  for (const [x, y] of [
    [3, 9],
    [7, 5],
    [11, 8],
    [7, 10],
  ]) {
    const down = y + Math.round(b.random());
    b.rect(x, down, 2, 2, R.BERRY[2]);
    b.dot(x, down, R.BERRY[4]);
  }
}

function clayBank(b) {
  const shift = Math.round(b.random() * 2) - 1;
  for (const [x, y, wide, deep] of [
    [8, 10, 7.4, 3.4],
    [7.5 + shift, 6.5, 4.8, 2.6],
  ]) {
    b.ball(x, y + 2, wide, deep, R.CLAY.slice(0, 2), 0.3);
    b.ball(x, y, wide, deep, R.CLAY.slice(2), 0.3);
  }
}

export const terrain = {
  grass: { ground: R.GRASS, flowers: true },
  floor: { ground: R.CAVE, pebbles: true },
  mud: { ground: R.EARTH, pebbles: true },
  sand: { ground: R.SAND },
  water: { liquid: R.WATER },
  rock: { wall: R.ROCK },
  bedrock: { wall: R.BEDROCK },
  coal_vein: { wall: R.ROCK, ore: R.COAL },
  copper_vein: { wall: R.ROCK, ore: R.COPPER },
  tin_vein: { wall: R.ROCK, ore: R.TIN },
  tree: { on: "grass", paint: tree, map: R.LEAF[1] },
  bush: { on: "grass", paint: bush, map: R.LEAF[2] },
  clay_bank: { on: "mud", paint: clayBank, map: R.CLAY[2] },
};

/** A rulebook may bring terrain of its own, whose name is all that we have to go by. */
export function guessTerrain(name) {
  const ramp = rampFor(name);
  if (/vein|ore/.test(name)) return { wall: R.ROCK, ore: rampFor(name, 0.8) };
  if (/wall|rock|stone|cliff/.test(name)) return { wall: ramp };
  if (/water|river|lake|sea/.test(name)) return terrain.water;
  if (/tree|wood|forest/.test(name)) return terrain.tree;
  return { ground: ramp.slice(1, 4), pebbles: true };
}

export function nuggets(b, ramp) {
  for (const [x, y, size] of [
    [4.5, 4.5, 2.4],
    [11, 5.5, 2.1],
    [7.5, 9.5, 2.6],
    [12, 11, 1.4],
  ]) {
    b.ball(x + b.random() - 0.5, y + b.random() - 0.5, size, size * 0.85, ramp);
  }
}
