// The ground, as patches that are painted again only when the hero learns something about them.

import { PATCH, paintPatch, RIM } from "./patch.js";

const BUDGET = { mend: 14, first: 200 }; // milliseconds of painting in a frame: a hole is worse than a stutter
const MOST_KEPT = 900;

export class Ground {
  patches = new Map();

  #glyphs(map, left, top) {
    let glyphs = "";
    for (let y = top - RIM; y < top + PATCH + RIM; y++) {
      for (let x = left - RIM; x < left + PATCH + RIM; x++) glyphs += map.glyph(x, y);
    }
    return glyphs;
  }

  draw(ctx, camera, map, time) {
    const began = performance.now();
    const { left, top, right, bottom } = camera.bounds(map);
    if (this.patches.size > MOST_KEPT) this.patches.clear();
    for (let y = top - (top % PATCH); y <= bottom; y += PATCH) {
      for (let x = left - (left % PATCH); x <= right; x += PATCH) {
        const patch = this.patches.get(`${x},${y}`) ?? { frames: [] };
        this.patches.set(`${x},${y}`, patch);
        const affordable = performance.now() - began < (patch.frames.length ? BUDGET.mend : BUDGET.first);
        if (patch.ground !== map.view.ground && affordable) {
          const glyphs = this.#glyphs(map, x, y);
          if (glyphs !== patch.glyphs) patch.frames = glyphs.trim() ? paintPatch(map, x, y) : [];
          Object.assign(patch, { glyphs, ground: map.view.ground });
        }
        if (!patch.frames.length) continue;
        const [fromX, fromY] = camera.toScreen(x, y);
        const [toX, toY] = camera.toScreen(x + PATCH, y + PATCH);
        ctx.drawImage(
          patch.frames[Math.floor(time * 2.5) % patch.frames.length],
          fromX,
          fromY,
          toX - fromX,
          toY - fromY,
        );
      }
    }
  }
}
