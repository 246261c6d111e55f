// The game's own text, newest at the foot.

import { el, morph } from "../../dom.js";

/** The server wraps its text for a terminal, so a room's lines are joined again. */
function paragraphs(log) {
  const joined = [];
  for (const { kind, text } of Object.values(log)) {
    if (kind === "upkeep") continue; // the answers to the bot's own checks on its health
    if (kind === "room" && joined.at(-1)?.kind === kind) joined.at(-1).words += ` ${text}`;
    else joined.push({ kind, words: kind === "command" ? `> ${text}` : text });
  }
  return joined;
}

export class Transcript {
  node = el("div.transcript", { role: "log", "aria-label": "The game's text", tabindex: 0 });

  constructor() {
    new ResizeObserver(() => this.#toFoot()).observe(this.node);
  }

  #toFoot() {
    this.node.scrollTop = this.node.scrollHeight;
  }

  show(log) {
    if (log === this.log) return;
    this.log = log;
    const { scrollHeight, scrollTop, clientHeight } = this.node;
    morph(
      this.node,
      paragraphs(log).map(({ kind, words }) => el(`div.is-${kind}`, words)),
    );
    if (scrollHeight - scrollTop - clientHeight < 40) this.#toFoot();
  }
}
