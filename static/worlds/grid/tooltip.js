// What the hero remembers of the cell under the pointer.

import { el, morph } from "../../dom.js";
import { capital, duration, goods, spoken } from "../../words.js";

function describe({ kind, name, health, max_health: most, items, busy }) {
  const details = [most && `${health ?? 0} of ${most} health`, busy && "burning", items && (goods(items) || "empty")];
  const called = name ? `${name} the ${spoken(kind)}` : capital(spoken(kind));
  return el(
    "div",
    called,
    el(
      "span.muted",
      details.filter(Boolean).map((detail) => ` · ${detail}`),
    ),
  );
}

export function showTooltip(tip, camera, map, point, time) {
  const [x, y] = point ? camera.toCell(...point) : [-1, -1];
  tip.hidden = !map.holds(x, y);
  if (tip.hidden) return;
  const terrain = map.terrain(x, y);
  const seen = map.seenAt(x, y);
  const remembered = seen ? `Last seen ${duration(time - seen)} ago` : "Seen a moment ago";
  morph(
    tip,
    el("strong", capital(spoken(terrain ?? "unexplored"))),
    [map.beingAt(x, y), ...map.thingsAt(x, y)].filter(Boolean).map(describe),
    el("div.muted", !terrain ? "Never seen" : map.inSight(x, y) ? "In sight" : remembered),
  );
  tip.style.left = `${Math.min(point[0] + 16, camera.width - tip.offsetWidth - 6)}px`;
  tip.style.top = `${Math.min(point[1] + 18, camera.height - tip.offsetHeight - 6)}px`;
}
