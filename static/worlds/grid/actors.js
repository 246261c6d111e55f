// Those who move: where each is between two ticks, and what has just happened to it.

const HERO = "hero";

export class Actors {
  all = new Map();
  floats = []; // words and goods that rise from somebody and fade

  get hero() {
    return this.all.get(HERO);
  }

  show(view, events, time) {
    const present = new Map([[HERO, { ...view.you, kind: "player" }], ...Object.entries(view.beings)]);
    for (const id of this.all.keys()) if (!present.has(id)) this.all.delete(id);
    for (const [id, thing] of present) {
      const actor = this.all.get(id) ?? { thing, at: [...thing.at], pace: 0.3, moved: 0, hurt: -9, struck: -9 };
      this.all.set(id, actor);
      if (String(thing.at) !== String(actor.thing.at)) {
        const far = Math.hypot(thing.at[0] - actor.at[0], thing.at[1] - actor.at[1]);
        if (far > 12) actor.at = [...thing.at];
        // Moves come in fits, so each is spread over the time that the last few took.
        if (time - actor.moved < 1) actor.pace += (time - actor.moved - actor.pace) * 0.4;
        Object.assign(actor, { moved: time, speed: far / (actor.pace * 1.2) });
      }
      if (thing.health < actor.thing.health) {
        actor.hurt = time;
        this.#float(actor, time, { text: `-${actor.thing.health - thing.health}`, colour: "#ff8573" });
      }
      actor.thing = thing;
    }
    for (const event of events.slice(-8)) this.#hear(event, time);
  }

  #hear({ kind, who, text, data }, time) {
    if (kind === "speech") {
      const speaker = [...this.all.values()].find(({ thing }) => thing.name === who);
      if (speaker) speaker.speech = { text, until: time + 3.5 + text.length / 16 };
    }
    if (kind === "gain" || kind === "kill" || kind === "built") this.hero.struck = time;
    for (const [item, count] of Object.entries((kind === "gain" && data.items) || {}).slice(0, 3)) {
      this.#float(this.hero, time, { text: `+${count}`, colour: "#fff3c4", item });
    }
  }

  #float(actor, time, look) {
    const born = Math.max(time, (this.floats.at(-1)?.born ?? 0) + 0.35);
    if (born < time + 1) this.floats = [...this.floats.slice(-8), { ...look, actor, born }];
  }

  move(elapsed) {
    for (const actor of this.all.values()) {
      const [dx, dy] = [actor.thing.at[0] - actor.at[0], actor.thing.at[1] - actor.at[1]];
      const far = Math.hypot(dx, dy);
      const share = Math.min(1, ((actor.speed ?? 0) * elapsed) / far);
      actor.walking = far > 0.01;
      if (actor.walking) actor.at = [actor.at[0] + dx * share, actor.at[1] + dy * share];
    }
  }
}
