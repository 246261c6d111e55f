// Draws a world of square cells. docs/api.md describes its view.

import { terrainOf } from "../art/gallery.js";
import { el } from "../dom.js";
import { Camera } from "./grid/camera.js";
import { Actors } from "./grid/actors.js";
import { TileMap } from "./grid/tilemap.js";
import { Ground } from "./grid/ground.js";
import { Light } from "./grid/light.js";
import { drawCorners, drawLabels, drawPath } from "./grid/overlays.js";
import { Minimap } from "./grid/minimap.js";
import { drawSprites, STEPS } from "./grid/sprites.js";
import { showTooltip } from "./grid/tooltip.js";
import { calm, surface } from "./surface.js";

const LOOSE = ["pile", "corpse"];

/** The command for a key: walking into something works on it, and "use" deals with what is ahead or underfoot. */
function commandFor(map, key) {
  const { at, facing } = map.view.you;
  const way = key === "use" ? facing : key;
  const [x, y] = [at[0] + STEPS[way][0], at[1] + STEPS[way][1]];
  const being = map.beingAt(x, y);
  if (being) return !being.name ? `attack ${way}` : being.kind === "player" ? `face ${way}` : `talk ${being.id}`;
  const things = map.thingsAt(x, y);
  const full = [...map.thingsAt(...at), ...things].find(({ items }) => Object.keys(items ?? {}).length);
  if (key === "use") return full ? `take all from ${full.id}` : `gather ${way}`;
  if (things.some(({ kind }) => !LOOSE.includes(kind))) return `face ${way}`;
  return terrainOf(map.terrain(x, y) ?? "grass").ground ? way : `gather ${way}`;
}

function zoomButtons(camera) {
  const button = (label, text, onclick) => el("button", { "aria-label": label, title: label, onclick }, text);
  const follow = button("Follow the hero", "◎", () => (camera.following = !camera.following));
  const zooms = [button("Zoom in", "+", () => camera.zoom(4 / 3)), button("Zoom out", "−", () => camera.zoom(3 / 4))];
  return { follow, node: el("div.zoom", zooms, follow) };
}

export function create(stage, hero) {
  const [camera, actors, ground, light] = [new Camera(), new Actors(), new Ground(), new Light()];
  const minimap = new Minimap(camera);
  const tip = el("div.tip", { hidden: true });
  const buttons = zoomButtons(camera);
  let map, worldTime, pointer;
  let last = 0;

  function draw(ctx, width, height, now) {
    const elapsed = Math.min(0.5, now - last);
    const ambient = calm ? 0 : now;
    last = now;
    actors.move(elapsed);
    camera.frame(width, height, actors.hero.at, elapsed);
    ctx.imageSmoothingEnabled = false;
    light.drawMist(ctx, camera, ambient);
    ground.draw(ctx, camera, map, ambient);
    drawPath(ctx, camera, map.view, actors.hero.at, ambient);
    const fires = drawSprites(ctx, camera, map, actors, now);
    light.drawDusk(ctx, camera, map, elapsed);
    light.drawGlows(ctx, camera, map, actors.hero.at, fires, ambient);
    const { path, target } = map.view;
    if (target && path.length) drawCorners(ctx, camera, target, undefined, Math.sin(ambient * 5) * 0.04);
    if (pointer) drawCorners(ctx, camera, camera.toCell(...pointer), "#ffffffb0");
    drawLabels(ctx, camera, actors, now);
    showTooltip(tip, camera, map, pointer, worldTime);
    buttons.follow.ariaPressed = camera.following;
  }

  const { canvas, stop } = surface(stage, "The world as the hero knows it. Arrows pan; plus and minus zoom.", draw);
  const send = ([x, y]) =>
    map.holds(x, y) && hero.order({ intents: [{ verb: "go", noun: "there", args: { x, y } }], replace: true });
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
      actors.show(view, events, performance.now() / 1000);
      if (view === map?.view) return;
      map = new TileMap(view);
      minimap.show(map);
    },
    key: (name) => commandFor(map, name),
    stop,
  };
}
