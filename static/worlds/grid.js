// Draws a world of square cells. docs/api.md describes its view.

import { terrainOf } from "../art/gallery.js";
import { el } from "../dom.js";
import { cameraKey, zoomButtons } from "./camera.js";
import { Actors } from "./grid/actors.js";
import { TileCamera } from "./grid/camera.js";
import { Ground } from "./grid/ground.js";
import { Light } from "./grid/light.js";
import { Minimap } from "./grid/minimap.js";
import { drawCorners, drawLabels, drawNamedPlaces, drawPath } from "./grid/overlays.js";
import { showParty } from "./grid/party.js";
import { drawSprites, STEPS } from "./grid/sprites.js";
import { TileMap } from "./grid/tilemap.js";
import { showTooltip } from "./grid/tooltip.js";
import { calm, surface } from "./surface.js";

const LOOSE = ["pile", "corpse"];

/** The command for a key: walking into something works on it, and "use" deals with what is ahead or underfoot. */
function commandFor(map, { at, facing }, key) {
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

/** Where a key's command will leave the hero. */
function after({ at, facing }, command) {
  const way = command.split(" ").at(-1);
  const step = STEPS[command] ?? [0, 0];
  return { at: [at[0] + step[0], at[1] + step[1]], facing: way in STEPS ? way : facing };
}

export function create(stage, hero) {
  const [camera, actors, ground, light] = [new TileCamera(), new Actors(), new Ground(), new Light()];
  const minimap = new Minimap(camera);
  const tip = el("div.tip", { hidden: true });
  const pins = el("div");
  const buttons = zoomButtons(camera);
  let map, worldTime, pointer;
  let expected; // where the hero will stand once the keys pressed so far are done
  let last = 0;

  function draw(ctx, width, height, now) {
    const elapsed = Math.min(0.5, now - last);
    const ambient = calm ? 0 : now;
    last = now;
    actors.move(elapsed);
    camera.frame(width, height, [actors.hero.at[0] + 0.5, actors.hero.at[1] + 0.5], elapsed);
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
    drawNamedPlaces(ctx, camera, map.view);
    drawLabels(ctx, camera, actors, now);
    showParty(pins, camera, map.view, hero.party);
    showTooltip(tip, camera, map, pointer, worldTime);
    buttons.follow.ariaPressed = camera.following;
  }

  const { canvas, stop } = surface(stage, "The world as the hero knows it. Arrows pan; plus and minus zoom.", draw);
  function send(point) {
    const [x, y] = camera.toCell(...point);
    if (map.holds(x, y)) hero.order({ intents: [{ verb: "go", noun: "that spot", args: { x, y } }], first: true });
  }
  camera.listen(canvas, (point) => (pointer = point), send);
  canvas.tabIndex = 0;
  canvas.onkeydown = (event) => {
    if (cameraKey(camera, event, hero.manual)) pointer = [camera.width / 2, camera.height / 2];
    else if (event.key === "f") pointer = null;
    else if (event.key === "Enter" && pointer) send(pointer);
  };
  stage.append(minimap.canvas, buttons.node, pins, tip);

  return {
    show({ view, time }, events) {
      worldTime = time;
      actors.show(view, events, performance.now() / 1000);
      if (view === map?.view) return;
      map = new TileMap(view);
      minimap.show(map, hero.party);
    },
    key(name, followsAnother) {
      const stance = (followsAnother && expected) || map.view.you;
      const command = commandFor(map, stance, name);
      expected = after(stance, command);
      return command;
    },
    stop,
  };
}
