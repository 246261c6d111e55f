// Crafter's art, laid over the grid's own, and its achievements.

import { figures as common, person } from "../art/figures.js";
import { icon } from "../art/gallery.js";
import * as R from "../art/ramps.js";
import { el } from "../dom.js";
import { capital, count, spoken } from "../words.js";

const DIAMOND = ["#14587a", "#1f8fb3", "#45cde0", "#a4f3f2", "#ffffff"];
const RUST = ["#6b4a3c", "#a06f52", "#cf9c78", "#ecc8a4", "#fff0da"];
const ROT = ["#1f4a3a", "#35704f", "#559c66", "#7dc283", "#b2e3a8"];

export const alone = true; // nobody to talk or trade with

export const terrain = {
  path: { ground: R.CAVE, pebbles: true },
  lava: { liquid: [...R.FIRE.slice(0, 4), R.FIRE[3], R.FIRE[4]], glow: true },
  stone: { wall: R.ROCK },
  coal: { wall: R.ROCK, ore: R.COAL },
  iron: { wall: R.ROCK, ore: RUST },
  diamond: { wall: R.ROCK, ore: DIAMOND },
};

function cow(b, { step }) {
  const stride = [0, 1, -1][step];
  for (const [x, swing] of [[2, stride], [5, -stride], [9, stride], [12, -stride]]) b.rect(x + swing, 11, 2, 4, R.BONE[1]);
  b.line(0, 6, 0, 10, R.BONE[1]);
  b.ball(7.5, 8, 7, 4.4, R.BONE.slice(1));
  b.ball(5, 7, 2.6, 2.2, R.WOOD.slice(0, 2));
  b.ball(9.5, 9.5, 2, 1.6, R.WOOD.slice(0, 2));
  const head = ["h....h", ".wwww.", "bwwwwb", ".ewwe.", ".wwww.", ".pppp.", ".pnnp."];
  b.rows(11, 2, head, { h: R.SAND[3], w: R.BONE[4], b: R.WOOD[1], e: R.COAL[0], p: "#eea59a", n: "#b86a68" });
}

function zombie(b, pose) {
  person(b, pose, { skin: ROT, hair: R.PINE, cloth: R.GEM.slice(0, 3).concat(R.GEM[2], R.GEM[3]), legs: R.ROCK, eyes: R.FIRE[3] });
}

function skeleton(b, pose) {
  person(b, pose, { skin: R.BONE, hair: [...R.BONE.slice(1), R.BONE[4]], cloth: R.BONE, legs: R.BONE.slice(2), eyes: R.COAL[0] });
  for (const y of [6, 8]) b.rect(5, y, 6, 1, R.COAL[2]);
  b.rows(13, 3, ["w..", "sw.", "s.w", "s.w", "s.w", "s.w", "sw.", "w.."], { w: R.WOOD[3], s: R.BONE[4] });
}

function arrow(b, { facing }) {
  const flying = ["ff.......t..", ".fwwwwwwwttt", "ff.......t.."];
  const falling = [...flying[0]].map((_, i) => flying.map((row) => row[i]).join(""));
  const palette = { f: R.BERRY[3], w: R.WOOD[4], t: R.STEEL[4] };
  if (facing === "east" || facing === "west") b.rows(2, 6, flying, palette);
  else b.rows(7, 1, facing === "south" ? falling : falling.reverse(), palette);
}

function sapling(b) {
  b.ball(8, 13, 4, 1.6, R.EARTH);
  b.line(8, 12, 8, 5, R.LEAF[3]);
  b.ball(5, 7, 3, 1.8, R.LEAF.slice(2));
  b.ball(11, 4.5, 3, 1.8, R.LEAF.slice(2));
}

export const figures = { cow, zombie, skeleton, arrow, plant: sapling, table: common.workbench, furnace: common.kiln };

export const items = {
  sapling,
  drink(b) {
    b.ball(8, 10, 4.5, 4.5, DIAMOND);
    b.rows(6, 2, [".m..", ".mm.", "mlmm", "mlmm"], { m: DIAMOND[2], l: DIAMOND[3] });
  },
  sleep(b) {
    b.rows(4, 3, ["..mmmm..", ".mmm....", "mmm.....", "mmm.....", "mmm.....", "mmmm...m", ".mmmmmm.", "..mmmm.."], { m: R.SAND[4] });
  },
  iron: (b) => b.ball(8, 8.5, 5.5, 4.6, RUST, 0.5),
  diamond(b) {
    const facets = ["..llllmm..", ".lmllmmdd.", "llllmmmddk", "mmmddddkkk", ".mmmdddkk.", "..mmddkk..", "...mddk...", "....dk...."];
    b.rows(3, 3, facets, { l: DIAMOND[4], m: DIAMOND[3], d: DIAMOND[2], k: DIAMOND[1] });
  },
};

// Each with its icon, roughly in the order in which they come.
const ACHIEVEMENTS = {
  collect_wood: "wood", collect_sapling: "sapling", collect_drink: "drink", place_plant: "plant",
  place_table: "table", eat_cow: "cow", make_wood_pickaxe: "wood_pickaxe", make_wood_sword: "wood_sword",
  collect_stone: "stone", place_stone: "wall", make_stone_pickaxe: "stone_pickaxe", make_stone_sword: "stone_sword",
  collect_coal: "coal", place_furnace: "furnace", defeat_zombie: "zombie", wake_up: "sleep",
  collect_iron: "iron", defeat_skeleton: "skeleton", make_iron_pickaxe: "iron_pickaxe", make_iron_sword: "iron_sword",
  eat_plant: "plant", collect_diamond: "diamond",
};

export function details({ tally: { milestones = {} } }) {
  const all = Object.entries(ACHIEVEMENTS);
  const won = all.filter(([name]) => name in milestones);
  const entry = ([name, picture]) => {
    const title = name in milestones ? `At tick ${count(milestones[name])}` : "Not achieved";
    return el(name in milestones ? "li.won" : "li", { title }, icon(picture), capital(spoken(name)));
  };
  return el("section", el("h3", `Achievements · ${won.length} of ${all.length}`), el("ul.achievements", all.map(entry)));
}
