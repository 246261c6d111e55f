// Light and shade: what is in sight as the server lights it, what is remembered in dusk, and the rest in darkness.

import { blank } from "../../art/brush.js";

const SHADE = [7, 9, 24];
const REMEMBERED = 0.58; // how much of the shade lies on it
const DARKEST_SEEN = 0.4;
const GLOW = 5.5; // cells
const shade = blank(1, 1);

function shadeAt({ sight, you }, scenery, x, y) {
  const middle = (sight.length - 1) / 2;
  const light = sight[y - you.at[1] + middle]?.[x - you.at[0] + middle] ?? " ";
  if (light !== " ") return DARKEST_SEEN * (1 - light / 9);
  return scenery.at(x, y) ? REMEMBERED : 0.9;
}

/** A pixel to a cell, which the canvas blurs as it stretches it. */
function drawShade(ctx, camera, view, scenery) {
  const [left, top] = camera.toCell(-camera.size, -camera.size);
  const [width, height] = [camera.width, camera.height].map((pixels) => Math.ceil(pixels / camera.size) + 3);
  const pixels = new ImageData(width, height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      pixels.data.set([...SHADE, 255 * shadeAt(view, scenery, left + x, top + y)], 4 * (y * width + x));
  Object.assign(shade, { width, height }).getContext("2d").putImageData(pixels, 0, 0);
  ctx.imageSmoothingEnabled = true;
  ctx.drawImage(shade, ...camera.toScreen(left, top), width * camera.size, height * camera.size);
}

export function drawLight(ctx, camera, view, scenery, hero, time) {
  ctx.save();
  drawShade(ctx, camera, view, scenery);
  const [x, y] = camera.toScreen(hero[0] + 0.5, hero[1] + 0.5);
  const radius = camera.size * (GLOW + 0.12 * Math.sin(time * 6) + 0.08 * Math.sin(time * 13));
  const glow = ctx.createRadialGradient(x, y, 0, x, y, radius);
  glow.addColorStop(0, "#ffc87870");
  glow.addColorStop(1, "#ffc87800");
  Object.assign(ctx, { globalCompositeOperation: "overlay", fillStyle: glow });
  ctx.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  ctx.restore();
}
