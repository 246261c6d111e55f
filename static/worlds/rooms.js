// A world of rooms: the map that the hero has walked, beside the game's own text.

import { el, morph } from "../dom.js";
import { calm, surface } from "./surface.js";

const [CELL_X, CELL_Y, BOX_X, BOX_Y] = [128, 76, 100, 44];
const NARROW = 640; // below this width, style/world.css puts the text under the map
const STEPS = {
  north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0],
  northeast: [1, -1], southeast: [1, 1], southwest: [-1, 1], northwest: [-1, -1],
};
const [INK, PANEL, LINE, TEXT, MUTED, GOLD, RED] = ["#0d1220", "#1c2438", "#4a5675", "#ece4d0", "#9aa3b8", "#f0c060", "#e8705f"];
const HOLDS = { creature: RED, person: "#6fb7ff", item: "#7fd08a", thing: "#7fd08a" };

export function create(stage, hero) {
  let view = { rooms: {}, log: {} };
  let eye = null; // the map's point at the middle of its pane
  let frame = { x: 0, y: 0, zoom: 1 };
  const map = surface(stage, "The rooms that the hero knows", draw);
  const text = stage.appendChild(el("div.note.transcript", { role: "log", "aria-label": "The game's text", tabindex: 0 }));
  const toFoot = () => (text.scrollTop = text.scrollHeight);
  new ResizeObserver(toFoot).observe(text);

  const middle = ({ at }) => [at[0] * CELL_X, at[1] * CELL_Y];

  function roomAt({ offsetX, offsetY }) {
    const [x, y] = [(offsetX - frame.x) / frame.zoom, (offsetY - frame.y) / frame.zoom];
    const under = (room) => Math.abs(middle(room)[0] - x) < BOX_X / 2 && Math.abs(middle(room)[1] - y) < BOX_Y / 2;
    return Object.keys(view.rooms).find((key) => under(view.rooms[key]));
  }
  map.canvas.onclick = (event) => {
    const key = roomAt(event);
    if (key) hero.order({ intents: [{ verb: "go", noun: key, args: {} }], replace: true });
  };
  map.canvas.onmousemove = (event) => {
    const room = view.rooms[roomAt(event)];
    map.canvas.style.cursor = room ? "pointer" : "";
    map.canvas.title = room ? `${room.name}\nExits: ${Object.keys(room.exits).join(", ") || "none"}` : "";
  };

  function draw(ctx, width, height) {
    ctx.fillStyle = INK;
    ctx.fillRect(0, 0, width, height);
    const here = view.rooms[view.here];
    if (!here) return;
    const narrow = width < NARROW;
    eye = middle(here).map((to, axis) => (eye && !calm ? eye[axis] + (to - eye[axis]) * 0.15 : to));
    const zoom = narrow ? 0.7 : 0.85;
    frame = { x: width * (narrow ? 0.5 : 0.31) - eye[0] * zoom, y: height * (narrow ? 0.36 : 0.5) - eye[1] * zoom, zoom };
    ctx.translate(frame.x, frame.y);
    ctx.scale(zoom, zoom);
    const rooms = Object.entries(view.rooms);
    for (const [key, room] of rooms) drawExits(ctx, key, room);
    for (const [key, room] of rooms) drawRoom(ctx, room, key === view.here);
  }

  // A walked exit is a line, with an arrow while no way back is known. An untried one is a dotted stub.
  function drawExits(ctx, key, room) {
    const [x, y] = middle(room);
    ctx.lineWidth = 2;
    for (const [way, beyond] of Object.entries(room.exits)) {
      const far = view.rooms[beyond];
      const step = Object.hasOwn(STEPS, way) && STEPS[way];
      if (!far && !step) continue;
      const [toX, toY] = far ? middle(far) : [x + step[0] * (BOX_X / 2 + 13), y + step[1] * (BOX_Y / 2 + 13)];
      ctx.strokeStyle = ctx.fillStyle = LINE;
      ctx.setLineDash(far ? [] : [3, 3]);
      ctx.beginPath();
      ctx.moveTo(x, y);
      ctx.lineTo(toX, toY);
      ctx.stroke();
      if (far && !Object.values(far.exits).includes(key)) {
        ctx.save();
        ctx.translate((x + toX) / 2, (y + toY) / 2);
        ctx.rotate(Math.atan2(toY - y, toX - x));
        ctx.fill(new Path2D("M6 0L-5 -5V5Z"));
        ctx.restore();
      }
    }
    ctx.setLineDash([]);
  }

  function drawRoom(ctx, room, present) {
    const [x, y] = middle(room);
    const accent = view.foe ? RED : GOLD;
    ctx.beginPath();
    ctx.roundRect(x - BOX_X / 2, y - BOX_Y / 2, BOX_X, BOX_Y, 8);
    Object.assign(ctx, { fillStyle: PANEL, shadowColor: accent, shadowBlur: present ? 22 : 0 });
    ctx.fill();
    Object.assign(ctx, { shadowBlur: 0, strokeStyle: present ? accent : LINE, lineWidth: present ? 2.5 : 1 });
    ctx.stroke();
    Object.assign(ctx, { fillStyle: present ? TEXT : MUTED, font: "12px system-ui", textAlign: "center", textBaseline: "middle" });
    const lines = wrapped(room.name);
    lines.forEach((line, row) => ctx.fillText(line, x, y + (row - (lines.length - 1) / 2) * 14, BOX_X - 8));
    room.holds.forEach((kind, place) => {
      ctx.fillStyle = HOLDS[kind] ?? MUTED;
      ctx.beginPath();
      ctx.arc(x - BOX_X / 2 + 10 + place * 10, y + BOX_Y / 2, 3.5, 0, 2 * Math.PI);
      ctx.fill();
    });
    // Untried exits that have no compass point to be drawn at.
    const others = Object.entries(room.exits).filter(([way, beyond]) => !beyond && !Object.hasOwn(STEPS, way));
    ctx.fillStyle = GOLD;
    if (others.length) ctx.fillText(`+${others.length}`, x + BOX_X / 2 - 6, y - BOX_Y / 2 - 7);
  }

  return {
    show(picture) {
      const fresh = picture.view.log !== view.log;
      view = picture.view;
      if (!fresh) return;
      const following = text.scrollHeight - text.scrollTop - text.clientHeight < 40;
      morph(text, paragraphs(view.log).map(({ kind, words }) => el(`div.is-${kind}`, words)));
      if (following) toFoot();
    },
    key: (name) => (name === "use" ? "look" : name),
    stop: map.stop,
  };
}

/** The server wraps its text for a terminal, so a room's lines are joined again. */
function paragraphs(log) {
  const joined = [];
  for (const { kind, text } of Object.values(log)) {
    if (kind === "room" && joined.at(-1)?.kind === kind) joined.at(-1).words += ` ${text}`;
    else joined.push({ kind, words: kind === "command" ? `> ${text}` : text });
  }
  return joined;
}

function wrapped(name) {
  const [first = "", ...rest] = name.match(/\S.{0,15}(?=\s|$)|\S{1,16}/g) ?? [];
  return rest.length ? [first, rest.length > 1 ? `${rest[0]}…` : rest[0]] : [first];
}
