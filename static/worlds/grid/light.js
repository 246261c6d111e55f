// What is in sight is lit, what is remembered lies in dusk, and the unknown is mist.

import { blank } from "../../art/brush.js";
import { terrainOf } from "../../art/gallery.js";
import { dither, hash, noise, tone } from "../../art/noise.js";

const MIST = ["#0d1220", "#101627", "#131b2f", "#172138", "#1c2842"];
const CLOUD = 256; // pixels after which the mist repeats
const DUSK = [13, 20, 56];

function paintMist() {
  const canvas = blank(CLOUD, CLOUD);
  const ctx = canvas.getContext("2d");
  for (let y = 0; y < CLOUD; y++) {
    for (let x = 0; x < CLOUD; x++) {
      const layer = (count, salt) => noise((x * count) / CLOUD, (y * count * 2) / CLOUD, salt, count);
      ctx.fillStyle = tone(
        MIST,
        layer(4, 1) * 0.7 + layer(8, 2) * 0.3 + layer(16, 3) * 0.15 + dither(x, y) * 0.08 - 0.1,
      );
      ctx.fillRect(x, y, 1, 1);
    }
  }
  return canvas;
}

function glow(ctx, [x, y], radius, colour) {
  const gradient = ctx.createRadialGradient(x, y, 0, x, y, radius);
  gradient.addColorStop(0, colour);
  gradient.addColorStop(1, "#0000");
  ctx.fillStyle = gradient;
  ctx.fillRect(x - radius, y - radius, radius * 2, radius * 2);
}

export class Light {
  mist = paintMist();
  mask = blank(1, 1);
  lit = new Map(); // cell to how lit it is, which eases as it comes into sight and leaves it

  drawMist(ctx, camera, time) {
    const side = CLOUD * 3;
    const start = (at) => Math.round((((-at % side) + side) % side) - side);
    for (let y = start(camera.y * 24); y < camera.height; y += side) {
      for (let x = start(camera.x * 24 + time * 5); x < camera.width; x += side)
        ctx.drawImage(this.mist, x, y, side, side);
    }
  }

  #ease(map, elapsed) {
    const { at, rows } = map.view.sight;
    rows.forEach((row, y) => {
      for (let x = 0; x < row.length; x++) {
        const key = `${at[0] + x},${at[1] + y}`;
        if (row[x] !== " " && !this.lit.has(key)) this.lit.set(key, { x: at[0] + x, y: at[1] + y, level: 0 });
      }
    });
    for (const [key, cell] of this.lit) {
      cell.level = Math.min(1, cell.level + elapsed * (map.inSight(cell.x, cell.y) ? 4 : -1.5));
      if (cell.level < 0) this.lit.delete(key);
    }
  }

  /** A pixel for each cell, stretched smoothly over the screen. */
  drawDusk(ctx, camera, map, elapsed) {
    this.#ease(map, elapsed);
    const [left, top] = camera.toCell(-camera.size, -camera.size);
    const [width, height] = [camera.width, camera.height].map((side) => Math.ceil(side / camera.size) + 3);
    const image = new ImageData(width, height);
    const night = 1 - (map.view.daylight ?? 1);
    const [dark, bright] = [118 + night * 70, night * 120];
    for (let at = 0; at < image.data.length; at += 4) {
      image.data.set(DUSK, at);
      image.data[at + 3] = dark;
    }
    for (const { x, y, level } of this.lit.values()) {
      const inside = x >= left && x < left + width && y >= top && y < top + height;
      if (inside) image.data[((y - top) * width + x - left) * 4 + 3] = dark + (bright - dark) * level;
    }
    if (this.mask.width !== width || this.mask.height !== height) this.mask = blank(width, height);
    this.mask.getContext("2d").putImageData(image, 0, 0);
    ctx.imageSmoothingEnabled = true;
    ctx.drawImage(this.mask, ...camera.toScreen(left, top), width * camera.size, height * camera.size);
    ctx.imageSmoothingEnabled = false;
  }

  drawGlows(ctx, camera, map, hero, fires, time) {
    const flicker = (salt) => 0.9 + noise(time * 6, salt) * 0.2;
    ctx.globalCompositeOperation = "lighter";
    glow(ctx, camera.toScreen(hero[0] + 0.5, hero[1] + 0.4), camera.size * 4.5, "#ffc0601a");
    for (const { x, y } of fires)
      glow(ctx, camera.toScreen(x + 0.5, y + 0.6), camera.size * 2.6 * flicker(x), "#ff6a1858");
    for (const { x, y } of this.lit.values()) {
      const kind = terrainOf(map.terrain(x, y) ?? "grass");
      if (kind.glow) glow(ctx, camera.toScreen(x + 0.5, y + 0.5), camera.size * 1.3 * flicker(x + y), "#ff602038");
      const age = (time * 0.3 + hash(x, y, 2)) % 1;
      if (kind.ore ? age < 0.25 : kind.flowers && hash(x, y, 1) < 0.06)
        this.#spark(ctx, camera, x, y, kind.ore ? age * 4 : age);
    }
    ctx.globalCompositeOperation = "source-over";
  }

  /** A glint on ore, or a mote over the grass. */
  #spark(ctx, camera, x, y, age) {
    const [left, top] = camera.toScreen(x + 0.4 + Math.sin(age * 5 + x) * 0.12, y + 0.5 - age * 0.4);
    const pixel = camera.size / 16;
    ctx.fillStyle = `rgb(255 240 170 / ${Math.sin(age * Math.PI) * 0.5})`;
    ctx.fillRect(left - pixel, top, pixel * 3, pixel);
    ctx.fillRect(left, top - pixel, pixel, pixel * 3);
  }
}
