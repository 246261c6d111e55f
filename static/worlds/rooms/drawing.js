// Draws a floor. Close up, each room is a box with its name. From afar it is a dot, and names go where there is room.

import { clamp } from "../../art/noise.js";
import { BOX, floorOf, middleOf, ROW } from "./floor.js";

const FONT = getComputedStyle(document.body).fontFamily;
const [INK, PANEL, LINE, TEXT, MUTED] = ["#0d1220", "#1c2438", "#56638a", "#ece4d0", "#b4bccd"];
const [GOLD, RED, DANGER] = ["#f0c060", "#e8705f", "#4a2028"];
const HOLDS = { creature: RED, person: "#6fb7ff", item: "#7fd08a", thing: "#7fd08a" };
const STEPS = {
  north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0],
  northeast: [1, -1], southeast: [1, 1], southwest: [-1, 1], northwest: [-1, -1],
};
const NAMED_FROM = 84; // pixels to a column, from which a name fits its box
const LABEL = { width: 150, height: 44 }; // the room that a name needs on a map of dots
const ARROW = new Path2D("M5 0L-4 -4V4Z");

const stepOf = (way) => Object.hasOwn(STEPS, way) && STEPS[way];

function line(ctx, from, to) {
  ctx.beginPath();
  ctx.moveTo(...from);
  ctx.lineTo(...to);
  ctx.stroke();
}

/** A walked exit is a line, with an arrow while no way back is known. An untried one is a dotted stub. */
function drawExits(ctx, camera, floor, key, near) {
  const room = floor.rooms.get(key);
  const [x, y] = middleOf(room);
  const from = camera.toScreen(x, y);
  Object.assign(ctx, { strokeStyle: LINE, fillStyle: LINE, lineWidth: near ? 2 : 1.25 });
  for (const [way, beyond] of Object.entries(room.exits)) {
    const [far, step] = [floor.rooms.get(beyond), stepOf(way)];
    if (!far) {
      ctx.setLineDash([3, 3]);
      if (step) line(ctx, from, camera.toScreen(x + step[0] * 0.5, y + step[1] * ROW * 0.5));
      ctx.setLineDash([]);
      continue;
    }
    const to = camera.toScreen(...middleOf(far));
    const adjacent = room.at.every((value, axis) => Math.abs(value - far.at[axis]) <= 1);
    ctx.globalAlpha = adjacent ? 1 : 0.4; // a long line crosses other rooms
    line(ctx, from, to);
    ctx.globalAlpha = 1;
    if (!near || Object.values(far.exits).includes(key)) continue;
    ctx.save();
    ctx.translate((from[0] + to[0]) / 2, (from[1] + to[1]) / 2);
    ctx.rotate(Math.atan2(to[1] - from[1], to[0] - from[0]));
    ctx.fill(ARROW);
    ctx.restore();
  }
}

function drawRoute(ctx, camera, floor, keys) {
  const rooms = keys.map((key) => floor.rooms.get(key));
  Object.assign(ctx, { strokeStyle: GOLD, lineWidth: 3 });
  rooms.forEach((room, index) => {
    const next = rooms[index + 1];
    if (room && next) line(ctx, camera.toScreen(...middleOf(room)), camera.toScreen(...middleOf(next)));
  });
}

function wrapped(ctx, name, width) {
  const lines = [];
  for (const word of name.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && ctx.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.length > 3 ? [lines[0], lines[1], `${lines[2]}…`] : lines;
}

/** Stairs, and a count of the untried exits that have no compass point to be drawn at. */
function cornerSigns(floor, room) {
  const exits = Object.entries(room.exits);
  const climbs = exits.map(([way, beyond]) =>
    floor.all[beyond] ? Math.sign(floorOf(floor.all[beyond]) - floor.number) : { up: 1, down: -1 }[way],
  );
  const untried = exits.filter(([way, beyond]) => !beyond && !stepOf(way) && way !== "up" && way !== "down").length;
  return `${climbs.includes(1) ? "▲" : ""}${climbs.includes(-1) ? "▼" : ""}${untried ? `+${untried}` : ""}`;
}

function drawBox(ctx, camera, floor, room, accent) {
  const [x, y] = camera.toScreen(...middleOf(room));
  const [width, height] = [BOX.width * camera.size, BOX.height * camera.size];
  ctx.beginPath();
  ctx.roundRect(x - width / 2, y - height / 2, width, height, 7);
  Object.assign(ctx, { fillStyle: room.danger ? DANGER : PANEL, shadowColor: accent, shadowBlur: accent ? 22 : 0 });
  ctx.fill();
  Object.assign(ctx, { shadowBlur: 0, strokeStyle: accent ?? (room.danger ? RED : LINE), lineWidth: accent ? 2.5 : 1 });
  ctx.stroke();
  const size = Math.max(10, Math.min(14, camera.size / 11));
  Object.assign(ctx, { fillStyle: accent ? TEXT : MUTED, font: `${size}px ${FONT}` });
  const lines = wrapped(ctx, room.name, width - 6);
  lines.forEach((text, row) => ctx.fillText(text, x, y + (row - (lines.length - 1) / 2) * size * 1.08, width - 6));
  room.holds.forEach((kind, place) => {
    ctx.fillStyle = HOLDS[kind] ?? MUTED;
    ctx.beginPath();
    ctx.arc(x - width / 2 + 10 + place * 10, y + height / 2 + 1, 3.5, 0, 2 * Math.PI);
    ctx.fill();
  });
  Object.assign(ctx, { fillStyle: GOLD, font: `10px ${FONT}` });
  ctx.fillText(cornerSigns(floor, room), x + width / 2 - 10, y - height / 2 - 6);
}

function drawDot(ctx, camera, room, accent) {
  const [x, y] = camera.toScreen(...middleOf(room));
  const side = Math.max(accent ? 9 : 3, camera.size * 0.34);
  const fillStyle = accent ?? (room.danger ? RED : "#7f8db5");
  Object.assign(ctx, { fillStyle, shadowColor: accent, shadowBlur: accent ? 16 : 0 });
  ctx.beginPath();
  ctx.roundRect(x - side / 2, y - side / 2, side, side, side / 4);
  ctx.fill();
  ctx.shadowBlur = 0;
}

/** The hero's room first, then each name once, wherever it covers no other. */
function drawNames(ctx, camera, rooms, here) {
  const [named, taken] = [new Set(), []];
  Object.assign(ctx, { font: `600 12px ${FONT}`, strokeStyle: INK, lineWidth: 4, lineJoin: "round" });
  for (const room of here ? [here, ...rooms] : rooms) {
    const [x, y] = camera.toScreen(...middleOf(room));
    const covers = (other) => Math.abs(other[0] - x) < LABEL.width && Math.abs(other[1] - y) < LABEL.height;
    if (named.has(room.name) || taken.some(covers)) continue;
    named.add(room.name);
    taken.push([x, y]);
    const text = room.name.length > 24 ? `${room.name.slice(0, 23)}…` : room.name;
    const above = y - Math.max(5, camera.size * 0.17) - 8;
    ctx.fillStyle = room === here ? GOLD : TEXT;
    const half = ctx.measureText(text).width / 2 + 4;
    const across = x > 0 && x < camera.width ? clamp(x, half, camera.width - half) : x;
    ctx.strokeText(text, across, above);
    ctx.fillText(text, across, above);
  }
}

export function drawFloor(ctx, camera, floor, view) {
  const near = camera.size >= NAMED_FROM;
  const here = floor.rooms.get(view.here);
  const onScreen = (room) => {
    const [x, y] = camera.toScreen(...middleOf(room));
    return x > -camera.size && y > -camera.size && x < camera.width + camera.size && y < camera.height + camera.size;
  };
  const shown = [...floor.rooms].filter(([, room]) => onScreen(room));
  ctx.clearRect(0, 0, camera.width, camera.height);
  Object.assign(ctx, { textAlign: "center", textBaseline: "middle" });
  for (const [key] of shown) drawExits(ctx, camera, floor, key, near);
  drawRoute(ctx, camera, floor, [view.here, ...(view.path ?? [])]);
  for (const [, room] of shown) {
    const accent = room === here ? (view.foe ? RED : GOLD) : null;
    if (near) drawBox(ctx, camera, floor, room, accent);
    else drawDot(ctx, camera, room, accent);
  }
  if (!near)
    drawNames(
      ctx,
      camera,
      shown.map(([, room]) => room),
      here,
    );
}
