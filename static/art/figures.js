// Beings and structures by kind. A painter gets {facing, step, thing, seat}, and draws east for west too.

import { hash, rampFor, seedOf } from "./noise.js";
import * as R from "./ramps.js";

const HEADS = {
  south: [
    "..HHHHHH..",
    ".HhhhHHHH.",
    "HHhHHHHHHH",
    "HHHHsHHsHH",
    "HHsssssssH",
    "HsSeSSeSsH",
    ".sSeSSeSs.",
    ".srSSSSrs.",
    "..ssssss..",
  ],
  north: [
    "..HHHHHH..",
    ".HhhhHHHH.",
    "HHhHHHHHHH",
    "HHHHHHHHHH",
    "HHHHHHHHHH",
    "dHHHHHHHHd",
    ".dHHHHHHd.",
    ".sdddddds.",
    "..ssssss..",
  ],
  east: [
    "..HHHHHH..",
    ".HhhhHHHH.",
    "HHhHHHHHHH",
    "HHHHHHsHHH",
    "HHHHHsssS.",
    "dHHHsSSeS.",
    "dHHssSSeSS",
    ".dHsSSrSS.",
    "..ssssss..",
  ],
};
const CLOTHS = [
  ["#1f3566", "#2b4f94", "#3a70c2", "#5c9be0", "#9cccf5"],
  ["#5a1c2c", "#8a2836", "#bd3d42", "#e06655", "#f5a583"],
  ["#3c2460", "#57358c", "#7a4fb8", "#a078dc", "#cdb0f2"],
  ["#14484e", "#1b6c6e", "#27968e", "#4cbfab", "#97e5cc"],
  ["#6b4318", "#9c681e", "#d1982b", "#edc04f", "#fae690"],
];
const HAIRS = [R.WOOD, R.COPPER, R.BRONZE, R.COAL.slice(1)];
const [BLUE, RED, PURPLE, TEAL, YELLOW] = CLOTHS;
// Hair and cloth for each seat of a party.
const SEATS = [
  [R.COAL.slice(1), BLUE],
  [R.COPPER, RED],
  [R.BRONZE, TEAL],
  [R.BONE, PURPLE],
  [R.WOOD, YELLOW],
  [R.BERRY, R.LEAF],
  [R.GEM, R.STEEL],
  [R.WATER, R.CLAY],
];

const pick = (list, name, salt) => list[Math.floor(hash(seedOf(name ?? ""), salt) * list.length)];
const sideways = (facing) => facing === "east" || facing === "west";

/** `short` takes that many pixels off the height. */
export function person(
  b,
  { facing, step },
  { skin = R.SKIN, hair, cloth, legs = R.WOOD, short = 0, eyes = "#241a2e" },
) {
  const side = sideways(facing);
  const stride = [0, 1, -1][step];
  for (const [x, swing] of side
    ? [
        [6, -stride],
        [8, stride],
      ]
    : [
        [5, stride],
        [9, -stride],
      ]) {
    const lift = side ? 0 : Math.max(0, swing);
    b.rect(x + (side ? swing * 2 : 0), 11, 2, 4 - lift, legs[1]);
    b.rect(x + (side ? swing * 2 : 0), 13 - lift, side ? 3 : 2, 2, legs[0]);
  }
  const top = 5 + short;
  b.box(side ? 5 : 4, top, side ? 6 : 8, 7 - short, cloth);
  b.rect(side ? 5 : 4, 10, side ? 6 : 8, 1, R.WOOD[0]);
  if (facing === "south") b.rect(7, 10, 2, 1, R.BRONZE[3]);
  for (const [x, y] of side
    ? [[7 - stride * 2, 0]]
    : [
        [2, -stride],
        [12, stride],
      ]) {
    b.rect(x, top + 1, 2, 3 - short + y, cloth[side ? 3 : 1]);
    b.rect(x, 9 + y, 2, 2, skin[2]);
  }
  const palette = {
    H: hair[2],
    h: hair[3],
    d: hair[1],
    s: skin[2],
    S: skin[3],
    e: eyes,
    r: skin === R.SKIN ? "#ee9080" : skin[2],
  };
  b.rows(3, short - 4, HEADS[side ? "east" : facing] ?? HEADS.south, palette);
}

function blade(b, facing, ramp, length) {
  const x = facing === "north" ? 2 : sideways(facing) ? 12 : 13;
  b.rect(x, 8 - length, 1, length, ramp[4]);
  b.rect(x + 1, 9 - length, 1, length - 1, ramp[2]);
  b.rect(x - 1, 8, 4, 1, R.BRONZE[1]);
}

function player(b, pose) {
  const { name, worn = [] } = pose.thing;
  const armoured = worn.some((item) => item.endsWith("armour"));
  const [hair, cloth] = SEATS[pose.seat] ?? [pick(HAIRS, name, 91), pick(CLOTHS, name, 46)];
  person(b, pose, { hair, cloth: armoured ? R.BRONZE : cloth });
  const side = sideways(pose.facing);
  b.rect(side ? 5 : 4, 5, side ? 6 : 8, 1, R.BONE[3]); // a scarf
  if (side) b.box(2, 5, 3, 5, R.WOOD);
  if (pose.facing === "north") b.box(5, 6, 6, 5, R.WOOD);
  const weapon = worn.find((item) => /sword|dagger/.test(item));
  if (weapon) blade(b, pose.facing, weapon.startsWith("bronze") ? R.BRONZE : R.STEEL, weapon === "dagger" ? 4 : 7);
}

function dwarf(b, pose) {
  const hair = pick([R.COPPER, R.BONE, R.WOOD], pose.thing.name, 5);
  person(b, pose, { hair, cloth: pick(CLOTHS, pose.thing.name, 6), short: 2 });
  if (pose.facing !== "north") {
    const beard = sideways(pose.facing)
      ? ["...HhhhH", "...HHHHH", "....HHHd", "....dHHd", ".....Hd."]
      : ["HhhddhhH", "HHhHHhHH", "dHHHHHHd", ".dHHHHd.", "..dHHd.."];
    b.rows(4, 5, beard, { H: hair[2], h: hair[3], d: hair[1] });
  }
  const helmet = ["w..........w", "w...llmm...w", "ww.llmmmd.ww", ".wlmmmmmmdw.", ".gggggggggg."];
  b.rows(2, -3, helmet, { w: R.BONE[3], l: R.STEEL[4], m: R.STEEL[2], d: R.STEEL[1], g: R.BRONZE[2] });
}

function goblin(b, pose) {
  person(b, pose, { skin: R.GOBLIN, hair: R.GOBLIN, cloth: R.EARTH, legs: R.GOBLIN, short: 2, eyes: "#d3202a" });
  const ears = sideways(pose.facing)
    ? ["gg......", ".ggg....", "..ggGg..", "....gg.."]
    : ["g..............g", "ggg..........ggg", ".gGg........gGg.", "..gg........gg.."];
  b.rows(0, 0, ears, { g: R.GOBLIN[2], G: R.GOBLIN[1] });
  if (pose.facing === "south") b.rows(6, 6, ["wddw"], { w: R.BONE[4], d: R.GOBLIN[0] });
  b.line(12, 10, 14, 6, R.WOOD[1], 2);
  b.ball(15, 5.5, 1.8, 2, R.WOOD);
}

function bricks(b, x, y, width, height, ramp, length = 4) {
  b.rect(x, y, width, height, ramp[1]);
  for (let row = 0; row * 3 < height; row++) {
    for (let left = x - (row % 2) * (length / 2); left < x + width; left += length) {
      const from = Math.max(x, left);
      const wide = Math.min(x + width, left + length - 1) - from;
      b.rect(from, y + row * 3, wide, Math.min(2, height - row * 3), ramp[b.random() < 0.35 ? 3 : 2]);
    }
  }
}

function hearth(b, y, lit) {
  const palette = lit ? { k: R.FIRE[1], o: R.FIRE[2], e: R.FIRE[4] } : { k: R.COAL[0], o: R.COAL[1], e: R.FIRE[1] };
  b.rows(5, y, [".kkkk.", "kkookk", "kooook", "koeoek", "oeeeeo"], palette);
}

function workbench(b) {
  for (const x of [2, 12]) b.rect(x, 9, 2, 6, R.WOOD[1]);
  b.rect(4, 11, 8, 1, R.WOOD[0]);
  b.box(0, 2, 16, 8, R.WOOD.slice(1).concat(R.WOOD[4]));
  b.rect(0, 5, 16, 1, R.WOOD[2]);
  b.rect(0, 8, 16, 2, R.WOOD[1]);
  b.line(3, 6, 6, 3, R.WOOD[0]);
  b.box(5, 1, 4, 3, R.STEEL);
  b.box(11, 4, 4, 3, R.STEEL);
}

function kiln(b) {
  b.box(6, -4, 4, 5, R.BRICK);
  b.ball(8, 7, 7.5, 7.5, R.CLAY, 0.12);
  bricks(b, 1, 11, 14, 4, R.ROCK.slice(1));
  hearth(b, 9, false);
}

function smelter(b, { thing }) {
  bricks(b, 4, -8, 8, 9, R.BRICK);
  b.box(3, -9, 10, 2, R.ROCK);
  bricks(b, 1, 1, 14, 12, R.BRICK);
  b.box(2, -1, 12, 3, R.ROCK);
  b.box(0, 12, 16, 3, R.ROCK);
  b.rect(5, 6, 6, 1, R.ROCK[4]);
  hearth(b, 7, thing.burning);
}

function chest(b) {
  b.box(2, 8, 12, 6, R.WOOD);
  b.box(2, 3, 12, 5, R.WOOD.slice(1));
  for (const x of [3, 11]) b.rect(x, 3, 2, 11, R.BRONZE[2]);
  b.rect(2, 8, 12, 1, R.WOOD[0]);
  b.box(7, 7, 2, 3, R.BRONZE.slice(2));
}

function wall(b) {
  bricks(b, 0, 6, 16, 10, R.BONE.slice(0, 1).concat(R.BONE), 8);
  b.box(0, -5, 16, 11, R.BONE);
  b.rect(7, -4, 1, 9, R.BONE[1]);
}

function pile(b) {
  b.ball(8, 10.5, 4.6, 3.8, R.SAND);
  b.rows(6, 4, ["s..s", "ssss", ".ww."], { s: R.SAND[2], w: R.WOOD[1] });
}

function corpse(b) {
  b.line(2, 13, 13, 10, R.BONE[2], 2);
  b.rows(4, 6, [".wwww.", "wwwwww", "wkwwkw", "wwkkww", ".wwww.", ".w.ww."], { w: R.BONE[3], k: R.COAL[1] });
}

export const figures = { player, dwarf, goblin, workbench, kiln, smelter, chest, wall, pile, corpse };

/** What has health is taken for a creature, and the rest for a building. */
export function guessFigure(b, pose) {
  const ramp = rampFor(pose.thing.kind, 0.55);
  if (pose.thing.max_health) return person(b, pose, { skin: ramp, hair: ramp, cloth: R.EARTH, short: 1 });
  b.box(2, 5, 12, 10, R.WOOD);
  for (let row = 0; row < 7; row++) b.rect(7 - row, row - 1, 2 + row * 2, 1, ramp[2 + (row % 2)]);
  b.rect(6, 9, 4, 6, R.WOOD[0]);
}
