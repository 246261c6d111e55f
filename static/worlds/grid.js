// Draws a world of square cells. docs/api.md describes its view.

import { terrainOf } from "../art/gallery.js";
import { el } from "../dom.js";
import { Camera } from "./grid/camera.js";
import { Cast } from "./grid/cast.js";
import { Chart } from "./grid/chart.js";
import { Ground } from "./grid/ground.js";
import { Light } from "./grid/light.js";
import { drawCorners, drawLabels, drawPath } from "./grid/marks.js";
import { Minimap } from "./grid/minimap.js";
import { drawStanding, STEPS } from "./grid/standing.js";
import { showTip } from "./grid/tip.js";
import { calm, surface } from "./surface.js";

const LOOSE = ["pile", "corpse"];

/** The command for a key: walking into something works on it, and "use" deals with what is ahead or underfoot. */
function commandFor(chart, key) {
  const { at, facing } = chart.view.you;
  const way = key === "use" ? facing : key;
  const [x, y] = [at[0] + STEPS[way][0], at[1] + STEPS[way][1]];
  const being = chart.beingAt(x, y);
  if (being) return !being.name ? `attack ${way}` : being.kind === "player" ? `face ${way}` : `talk ${being.id}`;
  const things = chart.thingsAt(x, y);
  const full = [...chart.thingsAt(...at), ...things].find(({ items }) => Object.keys(items ?? {}).length);
  if (key === "use") return full ? `take all from ${full.id}` : `gather ${way}`;
  if (things.some(({ kind }) => !LOOSE.includes(kind))) return `face ${way}`;
  return terrainOf(chart.terrain(x, y) ?? "grass").ground ? way : `gather ${way}`;
}

function lens(camera) {
  const button = (label, text, onclick) => el("button", { "aria-label": label, title: label, onclick }, text);
  const follow = button("Follow the hero", "◎", () => (camera.following = !camera.following));
  const zooms = [button("Zoom in", "+", () => camera.zoom(4 / 3)), button("Zoom out", "−", () => camera.zoom(3 / 4))];
  return { follow, node: el("div.lens", zooms, follow) };
}

export function create(stage, hero) {
  const [camera, cast, ground, light] = [new Camera(), new Cast(), new Ground(), new Light()];
  const minimap = new Minimap(camera);
  const tip = el("div.tip", { hidden: true });
  const buttons = lens(camera);
  let chart, worldTime, pointer;
  let last = 0;

  function draw(ctx, width, height, now) {
    const elapsed = Math.min(0.5, now - last);
    const ambient = calm ? 0 : now;
    last = now;
    cast.move(elapsed);
    camera.frame(width, height, cast.hero.at, elapsed);
    ctx.imageSmoothingEnabled = false;
    light.drawMist(ctx, camera, ambient);
    ground.draw(ctx, camera, chart, ambient);
    drawPath(ctx, camera, chart.view, cast.hero.at, ambient);
    const fires = drawStanding(ctx, camera, chart, cast, now);
    light.drawDusk(ctx, camera, chart, elapsed);
    light.drawGlows(ctx, camera, chart, cast.hero.at, fires, ambient);
    const { path, target } = chart.view;
    if (target && path.length) drawCorners(ctx, camera, target, undefined, Math.sin(ambient * 5) * 0.04);
    if (pointer) drawCorners(ctx, camera, camera.toCell(...pointer), "#ffffffb0");
    drawLabels(ctx, camera, cast, now);
    showTip(tip, camera, chart, pointer, worldTime);
    buttons.follow.ariaPressed = camera.following;
  }

  const { canvas, stop } = surface(stage, "The world as the hero knows it. Arrows pan; plus and minus zoom.", draw);
  const send = ([x, y]) =>
    chart.holds(x, y) && hero.order({ intents: [{ verb: "go", noun: "there", args: { x, y } }], replace: true });
  camera.listen(canvas, (point) => (pointer = point), send);
  canvas.tabIndex = 0;
  canvas.onkeydown = (event) => {
    const pan =
      !hero.manual && { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] }[event.key];
    const zoom = { "+": 4 / 3, "=": 4 / 3, "-": 3 / 4 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (pan) {
      event.preventDefault();
      camera.pan(pan[0] * camera.size, pan[1] * camera.size);
      pointer = [camera.width / 2, camera.height / 2];
    } else if (zoom) camera.zoom(zoom);
    else if (event.key === "f") [camera.following, pointer] = [true, null];
    else if (event.key === "Enter" && pointer) send(camera.toCell(...pointer));
  };
  stage.append(minimap.canvas, buttons.node, tip);

  return {
    show({ view, time }, events) {
      worldTime = time;
      cast.show(view, events, performance.now() / 1000);
      if (view === chart?.view) return;
      chart = new Chart(view);
      minimap.show(chart);
    },
    key: (name) => commandFor(chart, name),
    stop,
  };
}
