// A pin for each of the party who cannot be seen: where it stands, or at the rim of the screen on the way to it.

import { portrait } from "../../art/gallery.js";
import { el, morph } from "../../dom.js";

const MARGIN = { x: 84, y: 84 }; // pixels, to keep clear of the pack and the zoom buttons
const PIN = { width: 110, height: 46 };

export function showParty(layer, camera, view, party) {
  const seen = new Set([view.you, ...Object.values(view.beings)].map(({ name }) => name));
  const middle = [camera.width / 2, camera.height / 2];
  const taken = [];
  function pin({ name, at }) {
    const spot = [at[0] + 0.5, at[1] + 0.5];
    const [dx, dy] = camera.toScreen(...spot).map((value, axis) => value - middle[axis]);
    if (seen.has(name) && Math.abs(dx) < middle[0] && Math.abs(dy) < middle[1]) return null;
    const beyond = Math.max(1, Math.hypot(dx / (middle[0] - MARGIN.x), dy / (middle[1] - MARGIN.y)));
    const x = Math.round(middle[0] + dx / beyond);
    let y = Math.round(middle[1] + dy / beyond);
    const covers = (other) => Math.abs(other.x - x) < PIN.width && Math.abs(other.y - y) < PIN.height;
    while (taken.some(covers)) y += dy > 0 ? -PIN.height : PIN.height;
    taken.push({ x, y });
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
