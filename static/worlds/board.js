// Draws the tangram board. Corners on it are in units of 0-100 with y up; those of spare pieces are in board pixels.

import { surface } from "./surface.js";

const COLOURS = {
  red: "#d9534a",
  cream: "#efe0b9",
  blue: "#4a86d9",
  purple: "#9a6ad0",
  brown: "#a5713f",
  green: "#58b368",
  yellow: "#f0cc4a",
};
const TRAY = 64; // the spare pieces lie in a strip of this height under the board

function drawPiece(ctx, name, points, collides) {
  ctx.beginPath();
  for (const point of points) ctx.lineTo(...point);
  ctx.closePath();
  Object.assign(ctx, { fillStyle: COLOURS[name], strokeStyle: collides ? "#ff4060" : "#0d122080" });
  Object.assign(ctx, { lineWidth: collides ? 4 : 1.5, lineJoin: "round" });
  ctx.fill();
  ctx.stroke();
}

function write(ctx, text, x, y, font, colour, most) {
  Object.assign(ctx, { font, fillStyle: colour, textAlign: "center", textBaseline: "middle" });
  ctx.fillText(text, x, y, most);
}

function draw(ctx, width, height, view) {
  const top = width < 900 ? 72 : 50; // clear of the hero's card
  const scale = Math.max(0.1, Math.min((width - 32) / view.size[0], (height - top - TRAY - 8) / view.size[1]));
  const [across, down] = view.size.map((pixels) => pixels * scale);
  const left = (width - across) / 2;
  const place = ([x, y]) => [left + (x / 100) * across, top + (1 - y / 100) * down];

  ctx.clearRect(0, 0, width, height);
  Object.assign(ctx, { fillStyle: "#1d2438", strokeStyle: view.my_turn ? "#f0c060" : "#39425e", lineWidth: 2 });
  ctx.beginPath();
  ctx.roundRect(left, top, across, down, 6);
  ctx.fill();
  ctx.stroke();
  const heading = `${view.objective} · ${view.my_turn ? "the bot's turn" : "your turn"}`;
  write(ctx, view.objective ? heading : "Make the first move", width / 2, top - 20, "18px serif", "#ece4d0", width - 32);

  for (const { name, corners, collides } of view.pieces) {
    const points = corners.map(place);
    const middle = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
    drawPiece(ctx, name, points, collides);
    if (scale > 1) write(ctx, name, ...middle, "11px sans-serif", "#0d1220");
  }
  const step = Math.min(64, (width - 16) / 7);
  view.spare.forEach(({ name, corners }, index) => {
    const [x, y] = [width / 2 + (index - (view.spare.length - 1) / 2) * step, top + down + TRAY / 2];
    drawPiece(ctx, name, corners.map(([dx, dy]) => [x + (dx * step) / 115, y - (dy * step) / 115]));
  });
}

export function create(stage) {
  let view;
  const { canvas, stop } = surface(stage, "The tangram board", (ctx, w, h) => view && draw(ctx, w, h, view));
  return {
    show(picture) {
      view = picture.view;
      canvas.ariaLabel = `The tangram board: ${picture.sees.join("; ") || "empty"}`;
    },
    stop,
  };
}
