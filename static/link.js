// Keeps a copy of the run up to date. Short polls hold nothing open, so a stalled tab costs the server nothing.

import { chooseHero, get, heroName } from "./api.js";
import { byId } from "./dom.js";

const EVERY = 110; // milliseconds: the state is renewed ten times a second
const SELDOM = 1000; // while the tab is hidden or the bot is away
const KEPT = { events: 200, decisions: 100 };

/** Like agent/core/delta.py: a new object, which shares with the old one all that did not change. */
function changed(node, [key, ...rest], change) {
  if (rest.length) return { ...node, [key]: changed(node[key], rest, change) };
  if (change.length > 1) return { ...node, [key]: change[1] };
  const { [key]: _, ...others } = node;
  return others;
}

export class Link {
  #jumps = 0;
  run = "";
  version = 0;
  picture = null;
  events = [];
  decisions = [];
  heroes = [];
  now = 0; // the server's clock
  replay = null; // {length, at}, when this is a recording
  lost = 0; // when the server stopped answering

  /** `listener(fresh, restarted)` is told of each poll: the new events, and whether all that it knew is void. */
  constructor(listener) {
    this.listener = listener;
    this.moment = () => ({});
  }

  /** Ask for everything again, as after a jump in a recording. */
  forget() {
    this.run = `forgotten ${++this.#jumps}`;
  }

  async keepUp() {
    for (;;) {
      if (!byId("lock").open) await this.#poll().catch(reportError);
      await new Promise((resume) => setTimeout(resume, this.lost || document.hidden ? SELDOM : EVERY));
    }
  }

  async #poll() {
    const [run, hero] = [this.run, heroName()];
    const cursors = { events: this.events.at(-1)?.number ?? 0, decisions: this.decisions.at(-1)?.number ?? 0 };
    const news = await get("news", { run, version: this.version, ...cursors, ...this.moment() });
    if (run !== this.run || hero !== heroName()) return;
    if (news.error) {
      if (news.code === 404) chooseHero("");
      this.lost ||= Date.now();
      this.trouble = news.error;
      return this.listener([], false);
    }
    const restarted = news.run !== run;
    for (const [name, most] of Object.entries(KEPT)) {
      if (restarted || news[name].length) this[name] = [...(restarted ? [] : this[name]), ...news[name]].slice(-most);
    }
    this.picture =
      news.picture ?? news.changes.flat().reduce((old, change) => changed(old, change[0], change), this.picture);
    Object.assign(this, {
      run: news.run,
      version: news.version,
      now: news.now,
      heroes: news.heroes,
      replay: news.replay,
      lost: 0,
    });
    this.listener(restarted ? [] : news.events, restarted);
  }
}
