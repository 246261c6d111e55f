// Icons of goods. One that is not named here is told by a word in its name, and coloured by another.

import { rampFor } from "./noise.js";
import * as R from "./ramps.js";

const STUFFS = {
  wood: R.WOOD,
  wooden: R.WOOD,
  stone: R.ROCK,
  iron: R.STEEL,
  bronze: R.BRONZE,
  copper: R.COPPER,
  tin: R.TIN,
  gold: R.BRONZE,
  clay: R.CLAY,
  raw: R.CLAY,
  coal: R.COAL,
  dagger: R.STEEL,
  head: R.BRONZE,
  blade: R.BRONZE,
  mould: R.BRICK,
};

const shades = (ramp) => ({ l: ramp[4], m: ramp[3], d: ramp[2], k: ramp[1] });

function haft(b) {
  b.line(2, 13, 11, 4, R.WOOD[3]);
  b.line(3, 13, 12, 4, R.WOOD[1]);
}

function pickHead(b, ramp) {
  const rows = [
    "..llll.....",
    "lmmmmmll...",
    "...dddmmm..",
    "......dmmd.",
    ".......dmd.",
    "........dmd",
    "........dmd",
    ".........md",
    ".........md",
    ".........d.",
  ];
  b.rows(4, 2, rows, shades(ramp));
}

function edge(b, ramp, length) {
  b.line(5, 9, 5 + length, 9 - length, ramp[4]);
  b.line(5, 10, 6 + length, 9 - length, ramp[3]);
  b.line(6, 10, 6 + length, 10 - length, ramp[2]);
}

function sword(b, ramp, length = 8) {
  edge(b, ramp, length);
  b.line(1, 13, 4, 10, R.WOOD[2], 2);
  b.line(2, 8, 6, 12, R.BRONZE[2], 2);
}

function lump(b, ramp) {
  b.ball(7, 8, 5.4, 4.8, ramp, 0.3);
  b.ball(11, 11, 3.4, 2.8, ramp, 0.3);
}

function ore(b, ramp) {
  lump(b, R.ROCK.slice(0, 4));
  for (const [x, y] of [
    [5, 7],
    [9.5, 6.5],
    [9, 11],
  ])
    b.ball(x, y, 2.2, 2, ramp);
}

function ingot(b, ramp) {
  b.rows(
    1,
    5,
    ["...llllllllll.", "..lmmmmmmmmld.", ".llllllllllldd", ".mmmmmmmmmmmdd", "mmmmmmmmmmmmdd", "ddddddddddddk."],
    shades(ramp),
  );
}

function mould(b, ramp, words) {
  b.box(2, 3, 12, 10, ramp.slice(1));
  const hollows = { pickaxe: ["..kkkk..", "kkkkkkkk", "k......k"], sword: [".k......", "kkkkkkkk", ".k......"] };
  b.rows(4, 6, hollows[words[0]] ?? [".kkkkkk.", "kkkkkkkk", "kkkkkkkk"], { k: ramp[words[0] === "raw" ? 2 : 0] });
}

function armour(b, ramp) {
  const rows = [
    ".lll....lll.",
    "lmmml..lmmmd",
    "mmmmmllmmmdd",
    "dd.lmmmmd.kk",
    "...lmmmmd...",
    "...lmddmd...",
    "...mmmmdd...",
    "...kkkkkk...",
    "..lmmmmmdd..",
    "..mmdmmdmd..",
  ];
  b.rows(2, 3, rows, shades(ramp));
}

function sack(b, ramp) {
  b.ball(8, 10, 5.2, 4.4, ramp);
  b.rows(5, 2, ["mm..mm", ".mmmm.", "..mm..", ".wwww."], { m: ramp[3], w: R.BRONZE[3] });
}

const SHAPES = {
  mould,
  head: pickHead,
  pickaxe(b, ramp) {
    haft(b);
    pickHead(b, ramp);
  },
  blade(b, ramp) {
    edge(b, ramp, 8);
    b.line(3, 12, 5, 10, ramp[1]);
  },
  sword: (b, ramp) => sword(b, ramp),
  dagger: (b, ramp) => sword(b, ramp, 5),
  ore,
  ingot,
  armour,
  armor: armour,
  stone: lump,
  coal: lump,
  clay: lump,
};

export const items = {
  wood(b) {
    for (const [x, y] of [
      [4, 3],
      [1, 8],
    ]) {
      b.box(x + 2, y, 9, 5, R.WOOD.slice(0, 4));
      b.ball(x + 2.5, y + 2.5, 2.3, 2.6, R.SAND);
      b.dot(x + 2, y + 2, R.WOOD[2]);
    }
  },
  plank(b) {
    for (const [x, y] of [
      [3, 3],
      [1, 8],
    ]) {
      b.box(x, y, 12, 4, R.WOOD.slice(1).concat(R.WOOD[4]));
      b.rect(x + 3, y + 1, 4, 1, R.WOOD[2]);
    }
  },
  handle: haft,
  brick: (b) =>
    [
      [1, 9],
      [8, 9],
      [4, 4],
    ].forEach(([x, y]) => b.box(x, y, 6, 4, R.BRICK.slice(1))),
  hide(b) {
    for (const [x, y] of [
      [4, 4],
      [12, 4],
      [4, 12],
      [12, 12],
    ])
      b.ball(x, y, 2, 2, R.WOOD.slice(1, 4));
    b.ball(8, 8, 4.6, 5.6, R.WOOD.slice(1), 0.4);
  },
  gem: (b) =>
    b.rows(
      3,
      3,
      ["..llllmm..", ".lmllmmdd.", "llllmmmddk", "mmmddddkkk", ".mmmdddkk.", "..mmddkk..", "...mddk...", "....dk...."],
      shades(R.GEM),
    ),
  berries(b) {
    b.ball(10, 4, 3, 1.8, R.LEAF.slice(2));
    for (const [x, y] of [
      [7, 7],
      [5, 11],
      [10.5, 10.5],
    ])
      b.ball(x, y, 2.9, 2.9, R.BERRY);
  },
  bread(b) {
    b.ball(8, 9, 6.6, 4, R.BRONZE.slice(0, 4));
    for (const x of [4, 7, 10]) b.line(x, 8, x + 1, 6, R.SAND[4]);
  },
  lantern: (b) =>
    b.rows(
      4,
      1,
      [
        "..kkkk..",
        "..k..k..",
        ".dddddd.",
        "dddddddd",
        "kyyyyyyk",
        "kyywwyyk",
        "kywwwwyk",
        "kyywwyyk",
        "kyyyyyyk",
        "dddddddd",
        ".kkkkkk.",
      ],
      {
        ...shades(R.STEEL),
        y: R.FIRE[3],
        w: R.FIRE[4],
      },
    ),
};

export function guessItem(b, name) {
  const words = name.toLowerCase().split(/[^a-z]+/);
  const known = (table) => (word) => Object.hasOwn(table, word);
  const ramp = STUFFS[words.find(known(STUFFS))] ?? rampFor(name);
  (SHAPES[words.findLast(known(SHAPES))] ?? sack)(b, ramp, words);
}
