// A canvas that fills the stage, stays sharp, and is redrawn while the tab is showing.

import { el } from "../dom.js";

export const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
const FRAME = calm ? 120 : 28; // least milliseconds between frames: the page shares its machine with the bot

/** Calls draw(ctx, width, height, seconds) for each frame. Sizes are CSS pixels. */
export function surface(stage, label, draw) {
  const canvas = el("canvas.surface", { role: "img", "aria-label": label });
  const ctx = canvas.getContext("2d");
  let request;
  let drawn = 0;
  function frame(now) {
    request = requestAnimationFrame(frame);
    if (now - drawn < FRAME) return;
    drawn = now;
    const { clientWidth: width, clientHeight: height } = stage;
    const ratio = Math.min(2, devicePixelRatio);
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    ctx.setTransform(ratio, 0, 0, ratio, 0, 0);
    if (width && height) draw(ctx, width, height, now / 1000);
  }
  stage.append(canvas);
  request = requestAnimationFrame(frame);
  return { canvas, stop: () => cancelAnimationFrame(request) };
}

/** Beside the pointer, and within the screen. */
export function placeTooltip(tip, { width, height }, [x, y]) {
  tip.style.left = `${Math.min(x + 16, width - tip.offsetWidth - 6)}px`;
  tip.style.top = `${Math.min(y + 18, height - tip.offsetHeight - 6)}px`;
}
