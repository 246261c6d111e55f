// A pin for each of the party who cannot be seen: where it stands, or at the rim of the screen on the way to it.

import { portrait } from "../../art/gallery.js";
import { el, morph } from "../../dom.js";

const MARGIN = { x: 84, y: 84 }; // pixels, to keep clear of the pack and the zoom buttons
const PIN = { width: 110, height: 46 };
const NARROW_PIN = { width: 60, height: 46 }; // with no name on it
const STRIDE = 16; // pixels between the spots that are tried for a pin

/** What lies over the map, as centres and sizes within the layer's stage. */
function obstacles(layer) {
  const stage = layer.parentNode.getBoundingClientRect();
  return [...document.querySelectorAll("#pad, #pack, #card, .zoom, .minimap")]
    .map((node) => node.getBoundingClientRect())
    .filter(({ width }) => width)
    .map(({ x, y, width, height }) => ({ x: x - stage.x + width / 2, y: y - stage.y + height / 2, width, height }));
}

/** The spot nearest to `x, y` at which a pin covers nothing, if there is one. */
function freeSpot({ width, height }, size, taken, x, y) {
  const isFree = (spot) =>
    taken.every(
      (other) =>
        2 * Math.abs(other.x - spot.x) >= other.width + size.width ||
        2 * Math.abs(other.y - spot.y) >= other.height + size.height,
    );
  const wanted = { x: Math.round(x), y: Math.round(y) };
  if (isFree(wanted)) return wanted;
  const distance = (spot) => Math.hypot(spot.x - x, spot.y - y);
  let best = null;
  for (let left = size.width / 2; left < width - size.width / 2; left += STRIDE) {
    for (let top = size.height / 2; top < height - size.height / 2; top += STRIDE) {
      const spot = { x: left, y: top };
      if ((!best || distance(spot) < distance(best)) && isFree(spot)) best = spot;
    }
  }
  return best;
}

export function showParty(layer, camera, view, party) {
  const seen = new Set([view.you, ...Object.values(view.beings)].map(({ name }) => name));
  const middle = [camera.width / 2, camera.height / 2];
  const size = matchMedia("(max-width: 820px), (max-height: 500px)").matches ? NARROW_PIN : PIN;
  const taken = party.length ? obstacles(layer) : [];
  function pin({ name, at }) {
    const spot = [at[0] + 0.5, at[1] + 0.5];
    const [dx, dy] = camera.toScreen(...spot).map((value, axis) => value - middle[axis]);
    if (seen.has(name) && Math.abs(dx) < middle[0] && Math.abs(dy) < middle[1]) return null;
    const beyond = Math.max(1, Math.hypot(dx / (middle[0] - MARGIN.x), dy / (middle[1] - MARGIN.y)));
    const free = freeSpot(camera, size, taken, middle[0] + dx / beyond, middle[1] + dy / beyond);
    if (!free) return null; // the minimap still shows them
    const { x, y } = free;
    taken.push({ x, y, ...size });
    const steps = Math.abs(at[0] - view.you.at[0]) + Math.abs(at[1] - view.you.at[1]);
    const label = `Find ${name}, ${steps} steps away`;
    return el(
      "button.pin",
      { style: `left: ${x}px; top: ${y}px`, title: label, "aria-label": label, onclick: () => camera.lookAt(...spot) },
      portrait(name),
      el("span", name),
      el("small", steps),
      beyond > 1 && el("i", { style: `rotate: ${Math.atan2(dy, dx).toFixed(1)}rad` }),
    );
  }
  morph(layer, party.map(pin));
}
