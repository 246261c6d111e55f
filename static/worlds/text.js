// For a game with no drawing of its own: what the hero is told, in words.

import { el, morph } from "../dom.js";

export function create(stage) {
  const page = stage.appendChild(el("div.observation"));
  const part = (title, lines) =>
    lines.length > 0 && [
      el("h2", title),
      el(
        "ul",
        lines.map((line) => el("li", line)),
      ),
    ];
  return {
    show({ situation, sees, knows }) {
      morph(
        page,
        el("p", situation || "The hero is on its way into the world."),
        part("In sight", sees),
        part("Remembered", knows),
      );
    },
    stop() {},
  };
}
