// The game's own text, newest at the foot.

import { el, morph } from "../../dom.js";
import { Foot } from "../../foot.js";

const KEPT = { atFoot: 200, scrolledBack: 3000 }; // lines

/** The server wraps its text for a terminal, so a room's lines are joined again. */
function paragraphs(lines) {
  const joined = [];
  for (const { kind, text } of lines) {
    if (kind === "upkeep") continue; // the answers to the bot's own checks on its health
    if (kind === "room" && joined.at(-1)?.kind === kind) joined.at(-1).words += ` ${text}`;
    else joined.push({ kind, words: kind === "command" ? `> ${text}` : text });
  }
  return joined;
}

export class Transcript {
  node = el("div.transcript", { role: "log", "aria-label": "The game's text", tabindex: 0 });
  #foot = new Foot(this.node);
  #lines = []; // the view has only the latest, so one who reads back needs those that it has dropped
  #log;

  show(log) {
    if (log === this.#log) return;
    this.#log = log;
    const latest = Object.entries(log).map(([number, line]) => ({ ...line, number: Number(number) }));
    const isInView = this.#foot.isInView;
    const older = this.#lines.filter(({ number }) => number < latest[0]?.number);
    const hasJumped = isInView && older.at(-1)?.number !== latest[0]?.number - 1;
    this.#lines = [...(hasJumped ? [] : older), ...latest].slice(-(isInView ? KEPT.atFoot : KEPT.scrolledBack));
    const paragraph = ({ kind, words }) => el(`div.is-${kind}`, words);
    this.#foot.follow(() => morph(this.node, paragraphs(this.#lines).map(paragraph)));
  }
}
