// Draws Crossfire with the pictures that its server sends. docs/crossfire.md describes the view.

import { el } from "../dom.js";
import { cameraKey, zoomButtons } from "./camera.js";
import { Album } from "./crossfire/album.js";
import { Actors } from "./crossfire/actors.js";
import { drawEffects, drawNames, drawTitle } from "./crossfire/effects.js";
import { drawLight } from "./crossfire/light.js";
import { Minimap } from "./crossfire/minimap.js";
import { drawScenery, Scenery } from "./crossfire/scenery.js";
import { TileCamera } from "./grid/camera.js";
import { drawCorners, drawPath } from "./grid/overlays.js";
import { calm, surface } from "./surface.js";

const LABEL = "The map as the hero knows it. Arrows pan; plus and minus zoom.";

function showTooltip(tip, camera, view, scenery, pointer) {
  const [x, y] = pointer ? camera.toCell(...pointer) : [];
  const being = Object.values(view.beings).find(({ at }) => at[0] === x && at[1] === y);
  const pictures = scenery.at(x, y)?.toReversed() ?? [];
  const names = pictures.map((picture) => view.names?.[picture]).filter(Boolean);
  tip.textContent = being ? `${being.name}, ${being.stance}` : view.exits[`${x},${y}`]?.name || names.join(", ");
  tip.hidden = !pointer || !tip.textContent;
  if (pointer) Object.assign(tip.style, { left: `${pointer[0] + 14}px`, top: `${pointer[1] + 14}px` });
}

export function create(stage, hero) {
  const [camera, album, scenery, actors] = [new TileCamera(), new Album(), new Scenery(), new Actors()];
  const minimap = new Minimap(camera, album);
  const buttons = zoomButtons(camera);
  const tip = el("div.tip", { hidden: true });
  let view, pointer;
  let [last, arrived] = [0, 0];

  function draw(ctx, width, height, now) {
    const elapsed = Math.min(0.5, now - last);
    const ambient = calm ? 0 : now;
    last = now;
    actors.move(elapsed);
    camera.frame(width, height, [actors.hero.at[0] + 0.5, actors.hero.at[1] + 0.5], elapsed);
    ctx.imageSmoothingEnabled = false;
    drawScenery(ctx, camera, scenery, album, ambient);
    drawPath(ctx, camera, view, actors.hero.at, ambient);
    actors.draw(ctx, camera, album, now);
    for (const [key, name] of Object.entries(view.missiles)) album.stamp(ctx, camera, name, key.split(",").map(Number));
    drawLight(ctx, camera, view, scenery, actors.hero.at, ambient);
    if (view.target && view.path.length) drawCorners(ctx, camera, view.target, undefined, Math.sin(ambient * 5) * 0.04);
    if (pointer) drawCorners(ctx, camera, camera.toCell(...pointer), "#ffffffb0");
    drawNames(ctx, camera, view, actors, now);
    drawEffects(ctx, camera, actors, now);
    drawTitle(ctx, camera, view.area.name, now - arrived);
    minimap.draw(view, scenery, now);
    showTooltip(tip, camera, view, scenery, pointer);
    buttons.follow.ariaPressed = camera.following;
  }

  function send(point) {
    const [x, y] = camera.toCell(...point);
    if (scenery.at(x, y)) hero.order({ intents: [{ verb: "go", noun: "there", args: { x, y } }], first: true });
  }

  const { canvas, stop } = surface(stage, LABEL, draw);
  camera.listen(canvas, (point) => (pointer = point), send);
  canvas.tabIndex = 0;
  canvas.onkeydown = (event) => {
    if (cameraKey(camera, event, hero.manual)) pointer = [camera.width / 2, camera.height / 2];
    else if (event.key === "f") pointer = null;
    else if (event.key === "Enter" && pointer) send(pointer);
  };
  stage.append(minimap.canvas, buttons.node, tip);

  return {
    show(picture, events) {
      const now = performance.now() / 1000;
      if (picture.view.area.id !== view?.area.id) {
        const [x, y] = picture.view.you.at;
        Object.assign(camera, { x: x + 0.5, y: y + 0.5, following: true });
        actors.clear();
        arrived = now;
      }
      view = picture.view;
      album.show(view);
      scenery.show(view);
      actors.show(view, events, now);
    },
    key: (name) => (name === "use" ? "apply" : name),
    stop,
  };
}
