// What the hero remembers of the cell under the pointer.

import { el, morph } from "../../dom.js";
import { capital, duration, goods, spoken } from "../../words.js";
import { placeTooltip } from "../surface.js";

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
  const named = map.view.named_places?.find((place) => place.x === x && place.y === y);
  const seen = map.seenAt(x, y);
  const remembered = seen ? `Last seen ${duration(time - seen)} ago` : "Seen a moment ago";
  morph(
    tip,
    el("strong", capital(spoken(terrain ?? "unexplored"))),
    named && el("div.gold", `Named “${named.name}”`),
    [map.beingAt(x, y), ...map.thingsAt(x, y)].filter(Boolean).map(describe),
    el("div.muted", !terrain ? "Never seen" : map.inSight(x, y) ? "In sight" : remembered),
  );
  placeTooltip(tip, camera, point);
}
