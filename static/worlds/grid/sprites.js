// All that stands on the ground, drawn from north to south so that the nearer hides the farther.

import { figureSprite, itemSprite, terrainOf, terrainSprite } from "../../art/gallery.js";
import { hash } from "../../art/noise.js";
import { FIRE } from "../../art/ramps.js";

export const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
const VARIANTS = 24;
const LUNGE = 0.25; // seconds

function gather(map, actors, { left, top, right, bottom }, time) {
  const all = [];
  const beings = [...actors.all.values()];
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const name = map.terrain(x, y);
      const kind = name && terrainOf(name);
      if (!kind?.paint && !kind?.ore) continue;
      const sprite = terrainSprite(name, Math.floor(hash(x, y) * VARIANTS));
      const hides = kind.paint && beings.some(({ at }) => Math.abs(x - at[0]) < 0.7 && y > at[1] && y - at[1] < 1.3);
      all.push({ x, y, sprite, shadow: kind.paint && 0.5, alpha: hides ? 0.6 : 1, flat: kind.ore });
    }
  }
  for (const [key, { things }] of Object.entries(map.view.places)) {
    const [x, y] = key.split(",").map(Number);
    if (x < left || x > right || y < top || y > bottom) continue;
    for (const { kind, busy, items } of things) {
      const goods = kind === "pile" && Object.keys(items ?? {});
      const sprite = goods.length === 1 ? itemSprite(goods[0]) : figureSprite({ kind, burning: busy });
      all.push({ x, y, sprite, shadow: 0.48, burning: busy, flat: kind === "pile" || kind === "corpse" });
    }
  }
  for (const { thing, at, walking, hurt, struck } of beings) {
    const step = walking ? 1 + (Math.floor(time * 6) % 2) : 0;
    const lunge = Math.sin(Math.min(1, (time - struck) / LUNGE) * Math.PI) * 0.25;
    const [dx, dy] = STEPS[thing.facing] ?? [0, 0];
    const sprite = figureSprite(thing.health === 0 ? { kind: "corpse" } : thing, step);
    const alpha = time - hurt < 0.3 && Math.floor(time * 14) % 2 ? 0.35 : 1;
    all.push({
      x: at[0] + dx * lunge,
      y: at[1] + dy * lunge,
      sprite,
      shadow: 0.34,
      alpha,
      lift: step === 1 ? 1 / 16 : 0,
    });
  }
  return all.sort((a, b) => a.y - (a.flat ? 1.5 : 0) - (b.y - (b.flat ? 1.5 : 0)));
}

function fire(ctx, camera, { x, y }, time) {
  for (let i = 0; i < 14; i++) {
    const smoke = i < 6;
    const age = (time * (smoke ? 0.35 : 1.3) + hash(i, x)) % 1;
    const drift = smoke ? age * age * 0.7 + Math.sin(age * 7 + i) * 0.08 : (hash(i, y) - 0.5) * 0.4;
    const [left, top] = camera.toScreen(x + 0.5 + drift, y - 0.6 - age * (smoke ? 1.7 : 0.55));
    const size = camera.size * (smoke ? 0.12 + age * 0.22 : 0.17 - age * 0.12);
    ctx.globalAlpha = smoke ? (1 - age) * 0.5 : 1;
    ctx.fillStyle = smoke ? "#d5d2dc" : FIRE[4 - Math.floor(age * 4)];
    ctx.fillRect(left - size / 2, top - size / 2, size, size);
  }
  ctx.globalAlpha = 1;
}

/** Returns the fires, for the light. */
export function drawSprites(ctx, camera, map, actors, time) {
  const all = gather(map, actors, camera.bounds(map), time);
  ctx.fillStyle = "#10182e48";
  for (const { x, y, shadow } of camera.size > 20 ? all : []) {
    if (!shadow) continue;
    ctx.beginPath();
    ctx.ellipse(...camera.toScreen(x + 0.54, y + 0.88), camera.size * shadow, camera.size * shadow * 0.42, 0, 0, 7);
    ctx.fill();
  }
  for (const each of all) {
    ctx.globalAlpha = each.alpha ?? 1;
    camera.stamp(ctx, each.sprite, each.x, each.y - (each.lift ?? 0));
  }
  ctx.globalAlpha = 1;
  const fires = all.filter((each) => each.burning);
  for (const each of fires) fire(ctx, camera, each, time);
  return fires;
}
