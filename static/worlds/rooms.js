// A world of rooms: the map that the hero has walked, beside the game's own text.

import { el, morph } from "../dom.js";
import { counted } from "../words.js";
import { Camera, cameraKey, mapButton, zoomButtons } from "./camera.js";
import { drawFloor } from "./rooms/drawing.js";
import { Floor, floorOf, middleOf } from "./rooms/floor.js";
import { Transcript } from "./rooms/transcript.js";
import { calm, placeTooltip, surface } from "./surface.js";

const SIZES = { least: 3, most: 190, usual: 120, narrow: 104 };

function describe({ name, exits, holds, danger }) {
  return [
    el("strong", name),
    el("div.muted", `Exits: ${Object.keys(exits).join(", ") || "none"}`),
    holds.length > 0 && el("div.muted", `Last seen here: ${holds.join(", ")}`),
    danger && el("div.bad", "Dangerous: the hero died here, or was warned off"),
  ];
}

export function create(stage, hero) {
  const [camera, transcript] = [new Camera(SIZES), new Transcript()];
  const [pane, tip, floors] = [el("div.rooms"), el("div.tip", { hidden: true }), el("div.floors")];
  const buttons = zoomButtons(camera, mapButton("Show the whole floor", "All", fit));
  let view, floor, pointer, drawn;
  let last = 0;

  const keyAt = (point) => point && floor?.keyAt(...camera.toWorld(...point));

  function fit() {
    if (!floor?.rooms.size) return;
    const { x, y, width, height } = floor.extent();
    camera.lookAt(x, y);
    camera.zoom(Math.min(SIZES.usual, camera.width / width, camera.height / height) / camera.size);
  }

  function turnTo(number) {
    floor = new Floor(view.rooms, number);
    const step = (label, sign, to) =>
      Object.assign(
        mapButton(label, sign, () => (turnTo(to), fit())),
        { disabled: !Number.isFinite(to) },
      );
    const total = Object.keys(view.rooms).length;
    const text =
      floor.rooms.size < total
        ? `Floor ${number} · ${floor.rooms.size} of ${counted(total, "room")}`
        : counted(total, "room");
    const steps = floor.rooms.size < total && [
      step("The floor above", "▲", floor.above),
      step("The floor below", "▼", floor.below),
    ];
    morph(floors, steps, el("small", text));
  }

  function draw(ctx, width, height, now) {
    const here = view?.rooms[view.here];
    if (!here && !floor) return;
    const number = camera.following && here ? floorOf(here) : floor.number;
    if (floor?.all !== view.rooms || floor.number !== number) turnTo(number);
    camera.frame(width, height, here ? middleOf(here) : [camera.x, camera.y], calm ? Infinity : now - last);
    last = now;
    buttons.follow.ariaPressed = camera.following;
    const room = view.rooms[keyAt(pointer)];
    tip.hidden = !room;
    if (room) {
      morph(tip, describe(room));
      placeTooltip(tip, camera, pointer);
    }
    // Nothing on this map moves by itself, so it is painted only when it would differ.
    const scene = [
      floor,
      view.here,
      view.foe,
      view.path,
      ctx.canvas.width,
      ctx.canvas.height,
      camera.size,
      ...camera.toScreen(0, 0),
    ];
    if (scene.some((part, index) => part !== drawn?.[index])) drawFloor(ctx, camera, floor, view);
    drawn = scene;
  }

  function send(point) {
    const key = keyAt(point);
    if (key) hero.order({ intents: [{ verb: "go", noun: key }], first: true });
  }

  stage.append(el("div.mud", pane, transcript.node));
  const { canvas, stop } = surface(pane, "The rooms that the hero knows. Arrows pan; plus and minus zoom.", draw);
  pane.append(buttons.node, floors, tip);
  camera.listen(canvas, (point) => (pointer = point), send);
  canvas.tabIndex = 0;
  canvas.onkeydown = (event) => {
    if (cameraKey(camera, event, hero.manual)) pointer = [camera.width / 2, camera.height / 2];
    else if (event.key === "Enter") send(pointer);
  };

  return {
    show(picture) {
      view = picture.view;
      transcript.show(view.log);
    },
    key: (name) => (name === "use" ? "look" : name),
    stop,
  };
}
