// The hero and the creatures, who glide from cell to cell, and the blows that they deal.

const SPEED = 11; // the share of the way that is left, covered in a second
const JUMP = 4; // cells, past which nobody glides
const LUNGE = 0.18; // seconds
const SPEECH = 6;
const RINGS = { hostile: "#ef6455", dreaded: "#c77dff" };

export class Actors {
  all = new Map();
  blows = new Map();

  get hero() {
    return this.all.get("you");
  }

  clear() {
    this.all.clear();
    this.blows.clear();
  }

  show(view, events, now) {
    const things = { ...view.beings, you: view.you };
    for (const id of this.all.keys()) if (!things[id]) this.all.delete(id);
    for (const [id, thing] of Object.entries(things))
      this.all.set(id, { at: [...thing.at], ...this.all.get(id), thing });
    for (const key of this.blows.keys()) if (!view.blows[key]) this.blows.delete(key);
    for (const [key, blow] of Object.entries(view.blows))
      if (!this.blows.has(key)) this.blows.set(key, { ...blow, born: now });
    for (const { who, text } of events.filter(({ kind }) => kind === "speech"))
      this.#speaker(who).speech = { text, until: now + SPEECH };
  }

  /** The server names a speaker but does not place it: the one of that name, else the nearest peaceful one. */
  #speaker(who) {
    const gap = ({ at }) => Math.hypot(at[0] - this.hero.at[0], at[1] - this.hero.at[1]);
    const folk = [...this.all.values()].filter((actor) => actor.thing.stance === "peaceful" && gap(actor) < 4);
    const named = folk.find(({ thing }) => thing.name.toLowerCase() === who.toLowerCase());
    return named ?? (who.startsWith("A ") ? this.hero : folk.sort((a, b) => gap(a) - gap(b))[0]) ?? {};
  }

  move(elapsed) {
    for (const actor of this.all.values()) {
      const [dx, dy] = [actor.thing.at[0] - actor.at[0], actor.thing.at[1] - actor.at[1]];
      const share = Math.hypot(dx, dy) > JUMP ? 1 : 1 - Math.exp(-elapsed * SPEED);
      actor.at = [actor.at[0] + dx * share, actor.at[1] + dy * share];
    }
  }

  #lunging(now) {
    const [x, y] = this.hero.at;
    const blow = [...this.blows.values()].findLast(({ kind }) => kind === "hit" || kind === "kill");
    const reach = blow ? 0.25 * Math.sin(Math.PI * Math.min(1, (now - blow.born) / LUNGE)) : 0;
    return blow ? [x + Math.sign(Math.round(blow.at[0] - x)) * reach, y + Math.sign(Math.round(blow.at[1] - y)) * reach] : [x, y];
  }

  draw(ctx, camera, album, now) {
    for (const actor of [...this.all.values()].sort((a, b) => a.at[1] - b.at[1])) {
      const ring = actor === this.hero ? "#ffe08a" : RINGS[actor.thing.stance];
      ctx.beginPath();
      ctx.ellipse(...camera.toScreen(actor.at[0] + 0.5, actor.at[1] + 0.88), camera.size * 0.4, camera.size * 0.16, 0, 0, 7);
      Object.assign(ctx, { fillStyle: "#00000066", strokeStyle: `${ring}c0`, lineWidth: camera.size / 28 });
      ctx.fill();
      if (ring) ctx.stroke();
      album.stamp(ctx, camera, actor.thing.picture, actor === this.hero ? this.#lunging(now) : actor.at, now);
    }
  }
}
