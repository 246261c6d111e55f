// What is written over the world: the path, the target, named places, names, health, speech and gains.

import { itemSprite } from "../../art/gallery.js";

const FONT = getComputedStyle(document.body).fontFamily;
const GOLD = "#ffe08a";
export const PLACE = "#8ff0e0";
const BUBBLE = { width: 190, line: 16, lines: 5 };
const FLOAT = 1.5; // seconds

export function drawPath(ctx, camera, { path }, hero, time) {
  if (!path.length) return;
  ctx.save();
  ctx.beginPath();
  // From the far end, so that the dots stay put while the hero walks over them.
  for (const [x, y] of [hero, ...path].reverse()) ctx.lineTo(...camera.toScreen(x + 0.5, y + 0.62));
  ctx.setLineDash([0, camera.size / 3]);
  Object.assign(ctx, { lineCap: "round", lineDashOffset: time * camera.size * 0.4 });
  for (const [colour, width] of [
    ["#1b142670", 0.17],
    [GOLD, 0.1],
  ]) {
    Object.assign(ctx, { strokeStyle: colour, lineWidth: camera.size * width });
    ctx.stroke();
  }
  ctx.restore();
}

export function drawCorners(ctx, camera, [x, y], colour = GOLD, inset = 0) {
  ctx.beginPath();
  for (const [u, v] of [
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
  ]) {
    const [inX, inY] = [1 - 2 * u, 1 - 2 * v];
    const [cornerX, cornerY] = [x + u + inX * inset, y + v + inY * inset];
    ctx.moveTo(...camera.toScreen(cornerX + inX * 0.25, cornerY));
    ctx.lineTo(...camera.toScreen(cornerX, cornerY));
    ctx.lineTo(...camera.toScreen(cornerX, cornerY + inY * 0.25));
  }
  Object.assign(ctx, { strokeStyle: colour, lineWidth: Math.max(1.5, camera.size / 18) });
  ctx.stroke();
}

export function write(ctx, text, x, y, colour, size) {
  Object.assign(ctx, { font: `600 ${size}px ${FONT}`, textAlign: "center", lineJoin: "round", lineWidth: 3 });
  Object.assign(ctx, { strokeStyle: "#141020", fillStyle: colour });
  ctx.strokeText(text, x, y);
  ctx.fillText(text, x, y);
}

/** A pennant on a pole, with the name over it. */
export function drawNamedPlaces(ctx, camera, { named_places: places = [] }) {
  const height = Math.max(18, camera.size * 0.9);
  for (const { name, x, y } of places) {
    const [left, foot] = camera.toScreen(x + 0.2, y + 0.8);
    const top = foot - height;
    ctx.beginPath();
    ctx.rect(left - 1, top, 2, height);
    ctx.moveTo(left + 1, top);
    ctx.lineTo(left + height * 0.5, top + height * 0.2);
    ctx.lineTo(left + 1, top + height * 0.4);
    Object.assign(ctx, { strokeStyle: "#141020", lineWidth: 3, lineJoin: "round", fillStyle: PLACE });
    ctx.stroke();
    ctx.fill();
    write(ctx, name, left, top - 16, PLACE, 12.5);
  }
}

function wrap(ctx, text) {
  const lines = [];
  for (const word of text.match(/\S{1,24}/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && ctx.measureText(longer).width <= BUBBLE.width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.length > BUBBLE.lines ? [...lines.slice(0, BUBBLE.lines - 1), "…"] : lines;
}

/** Returns the box that it took, which a later bubble keeps above. */
export function bubble(ctx, camera, text, x, y, taken) {
  Object.assign(ctx, { font: `12.5px ${FONT}`, textAlign: "left" });
  const lines = wrap(ctx, text);
  const width = Math.max(20, ...lines.map((line) => ctx.measureText(line).width)) + 18;
  const height = lines.length * BUBBLE.line + 11;
  const left = Math.max(4, Math.min(camera.width - width - 4, x - width / 2));
  let top = y - height - 6;
  for (const box of taken) {
    const meets =
      left < box.left + box.width && box.left < left + width && top < box.top + box.height && box.top < top + height;
    if (meets) top = box.top - height - 7;
  }
  ctx.fillStyle = "#fbf3dcf2";
  ctx.beginPath();
  ctx.roundRect(left, top, width, height, 8);
  for (const [dx, dy] of [
    [-5, 0],
    [5, 0],
    [0, 6],
  ])
    ctx[dx < 0 ? "moveTo" : "lineTo"](x + dx, top + height + dy);
  ctx.fill();
  ctx.fillStyle = "#2a2134";
  lines.forEach((line, row) => ctx.fillText(line, left + 9, top + 18 + row * BUBBLE.line));
  return { left, top, width, height };
}

function health(ctx, camera, { health: now = 0, max_health: most }, x, y) {
  const width = camera.size * 0.8;
  ctx.fillStyle = "#141020";
  ctx.fillRect(x - width / 2 - 1, y - 1, width + 2, 6);
  ctx.fillStyle = now / most > 0.5 ? "#7fd06a" : now / most > 0.25 ? "#f0c060" : "#ef6455";
  ctx.fillRect(x - width / 2, y, (width * now) / most, 4);
}

export function drawLabels(ctx, camera, actors, time) {
  const nearestFirst = [...actors.all.values()].sort((a, b) => b.at[1] - a.at[1]);
  const above = ({ at }) => camera.toScreen(at[0] + 0.5, at[1] - 0.42);
  for (const actor of nearestFirst) {
    const { thing } = actor;
    const [x, y] = above(actor);
    const wounded = thing.health < thing.max_health;
    if (wounded) health(ctx, camera, thing, x, y - 2);
    if (thing.name && camera.size > 20)
      write(ctx, thing.name, x, y - (wounded ? 7 : 0), actor === actors.hero ? GOLD : "#fff", 11.5);
  }
  for (const { actor, born, text, colour, item } of actors.floats) {
    const age = (time - born) / FLOAT;
    if (age < 0 || age > 1) continue;
    const [x, y] = [actor.at[0] + 1.1, actor.at[1] - 0.1 - age * 0.9];
    ctx.globalAlpha = Math.min(1, 3 - age * 3);
    if (item) camera.stamp(ctx, itemSprite(item), x + 0.2, y - 0.42, 0.6);
    write(ctx, text, ...camera.toScreen(x, y), colour, 14);
  }
  ctx.globalAlpha = 1;
  const taken = [];
  for (const actor of nearestFirst.filter(({ speech }) => speech?.until > time)) {
    const [x, y] = above(actor);
    if (x > 0 && x < camera.width) taken.push(bubble(ctx, camera, actor.speech.text, x, y - 19, taken));
  }
}
