// What is drawn over the light: names, speech, blows, and the name of a place on arriving.

import { bubble, write } from "../grid/overlays.js";

const NAMED_WITHIN = 8; // cells
const SLASH = 0.3; // seconds
const BURST = 0.6;
const FLOAT = 1.5;
const TITLE = 3.5;
const TITLE_DEPTH = 64; // pixels
const ROOMY = 900; // pixels across
const NUMBERS = { hurt: ["−", "", "#ff8a7a", -0.2], gain: ["+", " exp", "#ffe08a", 1.2] };

/** Those of the nearest exits, as far as they leave room for each other. */
function drawExitNames(ctx, camera, { exits, you }, heroLabel) {
  const labels = Object.entries(exits).map(([key, { name, size }]) => {
    const [x, y] = key.split(",").map(Number);
    return { name, gap: Math.hypot(x - you.at[0], y - you.at[1]), at: camera.toScreen(x + 1 - size[0] / 2, y + 1.1) };
  });
  const written = [heroLabel];
  for (const label of labels.filter(({ name, gap }) => name && gap < NAMED_WITHIN).sort((a, b) => a.gap - b.gap)) {
    const meets = ({ name, at }) =>
      Math.abs(at[1] - label.at[1]) < 14 && Math.abs(at[0] - label.at[0]) < (name.length + label.name.length) * 3.5;
    if (written.some(meets) || label.at[1] < TITLE_DEPTH) continue;
    write(ctx, label.name, ...label.at, "#8ff0e0", 11);
    written.push(label);
  }
}

export function drawNames(ctx, camera, view, actors, now) {
  const above = ({ at }) => camera.toScreen(at[0] + 0.5, at[1] - 0.1);
  drawExitNames(ctx, camera, view, { name: view.you.name, at: above(actors.hero) });
  write(ctx, view.you.name, ...above(actors.hero), "#ffe08a", 12);
  const taken = [];
  for (const actor of actors.all.values()) {
    const [x, y] = above(actor);
    if (actor.speech?.until > now) taken.push(bubble(ctx, camera, actor.speech.text, x, y - 14, taken));
  }
}

function drawSlash(ctx, camera, { at, tick }, age) {
  const start = (tick % 4) * 1.6 + age * 2;
  ctx.beginPath();
  ctx.arc(...camera.toScreen(at[0] + 0.5, at[1] + 0.5), camera.size * 0.42, start, start + 1.9);
  Object.assign(ctx, { strokeStyle: "#fffbe8", lineCap: "round", lineWidth: camera.size * 0.11 * (1 - age) });
  ctx.stroke();
}

function drawBurst(ctx, camera, { at, tick }, age) {
  const side = camera.size * 0.1 * (1 - age);
  for (let spark = 0; spark < 14; spark++) {
    const [angle, reach] = [tick + spark * 2.4, Math.sqrt(age) * (0.5 + (spark % 3) * 0.25)];
    const [x, y] = [at[0] + 0.5 + Math.cos(angle) * reach, at[1] + 0.5 + Math.sin(angle) * reach + age * age * 0.4];
    ctx.fillStyle = spark % 2 ? "#ffe08a" : "#ef6455";
    ctx.fillRect(...camera.toScreen(x, y), side, side);
  }
}

function drawNumber(ctx, camera, { at, kind, amount }, age) {
  const [sign, unit, colour, aside] = NUMBERS[kind];
  ctx.globalAlpha = Math.min(1, 3 - age * 3);
  write(ctx, `${sign}${amount}${unit}`, ...camera.toScreen(at[0] + aside, at[1] - 0.3 - age * 1.2), colour, 15);
  ctx.globalAlpha = 1;
}

const EFFECTS = { hit: [drawSlash, SLASH], kill: [drawBurst, BURST], hurt: [drawNumber, FLOAT], gain: [drawNumber, FLOAT] };

export function drawEffects(ctx, camera, actors, now) {
  for (const blow of actors.blows.values()) {
    const [draw, seconds] = EFFECTS[blow.kind];
    const age = Math.max(0, now - blow.born) / seconds;
    if (age < 1) draw(ctx, camera, blow, age);
  }
}

/** At the top, or above the pack where the hero's card leaves no room there. */
export function drawTitle(ctx, camera, name, age) {
  const isFresh = age < TITLE;
  if (camera.width < ROOMY) write(ctx, name, camera.width / 2, camera.height - 68, "#fbf3dc", isFresh ? 18 : 13);
  else write(ctx, name, camera.width / 2, isFresh ? 48 : 28, "#fbf3dc", isFresh ? 26 : 14);
}
