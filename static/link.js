// Keeps a copy of the run up to date. Short polls hold nothing open, so a stalled tab costs the server nothing.

import { chooseHero, get, heroName } from "./api.js";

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
  source = ""; // the run that last answered
  run = ""; // the run that the cursors belong to
  version = 0;
  picture = null;
  events = [];
  earlier = []; // the end of the last run's events
  decisions = [];
  heroes = [];
  now = 0; // the server's clock
  replay = null; // {length, at}, when this is a recording
  lost = 0; // when the server stopped answering
  trouble = ""; // and why
  ended = null; // once the run is over: the game's reason, or ""
  moment = () => ({}); // the place in a recording, as query arguments

  /** `onPoll(fresh)` gets each poll's new events. `onSwitch()` comes first when the hero or the process is another. */
  constructor(onPoll, onSwitch) {
    Object.assign(this, { onPoll, onSwitch });
  }

  /** Ask for everything again, as after a jump in a recording. */
  forget() {
    this.run = `forgotten ${++this.#jumps}`;
  }

  async keepUp() {
    for (;;) {
      await this.#poll().catch(reportError);
      await new Promise((resume) => setTimeout(resume, this.lost || document.hidden ? SELDOM : EVERY));
    }
  }

  async #poll() {
    const [run, hero] = [this.run, heroName()];
    const cursors = { events: this.events.at(-1)?.number ?? 0, decisions: this.decisions.at(-1)?.number ?? 0 };
    const known = { run, version: this.version, earlier: this.earlier.length };
    const news = await get("news", { ...known, ...cursors, ...this.moment() });
    if (run !== this.run || hero !== heroName()) return;
    if (news.error) {
      if (news.code === 404) chooseHero("");
      this.lost ||= Date.now();
      this.trouble = news.error;
      return this.onPoll([]);
    }
    const switched = news.run !== this.source;
    if (switched && this.moment().at !== undefined) {
      this.moment = () => ({}); // a place in the last recording means nothing in this one
      return;
    }
    this.source = news.run;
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
      earlier: news.earlier ?? (switched ? [] : this.earlier),
      replay: news.replay,
      ended: news.ended ?? null,
      lost: 0,
    });
    if (switched) this.onSwitch();
    this.onPoll(restarted ? [] : news.events);
  }
}
