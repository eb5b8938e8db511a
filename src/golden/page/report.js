"use strict";

/**
 * @typedef {{left: number, top: number, right: number, bottom: number}} Region
 * @typedef {{message: string, command: string, expected: string, actual: string, difference: string,
 *            width: number, height: number, region: Region}} Frame
 * @typedef {{name: string, title: string, changes: string[], accept: string, frames: Frame[]}} Scene
 * @typedef {{scene: Scene, frame: Frame | undefined}} Step
 */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id */
const element = (id) => byId(id, HTMLElement);

/**
 * A scene's words only ever become text.
 * @param {string} tag
 * @param {string} text
 */
const make = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {Scene} scene */
const failed = (scene) => scene.changes.length + scene.frames.length > 0;

const views = ["side", "slider", "blink", "difference"];
const layers = /** @type {const} */ (["expected", "actual", "difference"]);
const panes = element("panes");
const filter = byId("filter", HTMLInputElement);
const cut = byId("cut", HTMLInputElement);

/** @type {unknown} */
const data = JSON.parse(element("data").textContent || "[]");
const scenes = /** @type {Scene[]} */ (data);
scenes.sort((a, b) => Number(failed(b)) - Number(failed(a)));

/** @type {Map<Scene, HTMLElement>} */
const buttons = new Map();
/** @type {Step[]} */
let steps = [];
let current = 0;
let zoomed = false;
/** The pixel in the middle of each pane, and the screen's pixels for one of the frame's. */
let camera = { x: 0, y: 0, scale: 1 };

function place() {
  const { clientWidth, clientHeight } = element("expected-pane");
  const left = Math.round(clientWidth / 2 - camera.x * camera.scale);
  const top = Math.round(clientHeight / 2 - camera.y * camera.scale);
  for (const layer of layers) {
    element(`${layer}-image`).style.transform = `translate(${left}px, ${top}px) scale(${camera.scale})`;
  }
  panes.classList.toggle("magnified", camera.scale >= 2);
}

/** Shows the whole frame, or its changed region in whole pixels. */
function aim() {
  element("zoom").setAttribute("aria-pressed", String(zoomed));
  const frame = steps[current]?.frame;
  if (!frame) return;
  const { clientWidth, clientHeight } = element("expected-pane");
  const { left, top, right, bottom } = zoomed ? frame.region : { left: 0, top: 0, right: frame.width, bottom: frame.height };
  const margin = zoomed ? 8 : 0;
  const fit = Math.min(clientWidth / (right - left + margin), clientHeight / (bottom - top + margin));
  camera = { x: (left + right) / 2, y: (top + bottom) / 2, scale: zoomed && fit > 1 ? Math.min(Math.floor(fit), 32) : fit };
  place();
}

/** @param {number} number */
function show(number) {
  current = Math.max(0, Math.min(number, steps.length - 1));
  const { scene, frame } = steps[current] || {
    scene: { name: "No failure matches", title: "", changes: [], accept: "", frames: [] },
    frame: undefined,
  };
  element("name").textContent = scene.name;
  element("title").textContent = scene.title;
  element("count").textContent = steps.length > 0 ? `${current + 1} of ${steps.length}` : "";
  element("changes").replaceChildren(...scene.changes.map((change) => make("li", change)));
  element("accept").textContent = scene.accept;
  element("accepting").hidden = !scene.accept;
  element("frame").hidden = !frame;
  for (const [other, button] of buttons) {
    button.setAttribute("aria-current", String(other === scene));
    if (other === scene) button.scrollIntoView({ block: "nearest" });
  }
  if (!frame) return;
  element("message").textContent = frame.message;
  element("command").textContent = frame.command;
  // Only the pictures on screen are ever decoded.
  for (const layer of layers) byId(`${layer}-image`, HTMLImageElement).src = frame[layer];
  aim();
}

function list() {
  const wanted = filter.value.toLowerCase();
  const shown = scenes.filter((scene) =>
    [scene.name, scene.title, ...scene.changes, ...scene.frames.map((frame) => frame.message)].some((text) =>
      text.toLowerCase().includes(wanted),
    ),
  );
  steps = shown.filter(failed).flatMap((scene) => {
    /** @type {(Frame | undefined)[]} */
    const frames = scene.frames.length > 0 ? scene.frames : [undefined];
    return frames.map((frame) => ({ scene, frame }));
  });
  buttons.clear();
  const items = shown.map((scene) => {
    const button = make("button", scene.name);
    button.toggleAttribute("disabled", !failed(scene));
    button.onclick = () => show(steps.findIndex((step) => step.scene === scene));
    buttons.set(scene, button);
    const item = make("li", "");
    item.append(button);
    return item;
  });
  element("index").replaceChildren(...items);
  show(0);
}

/** @param {string} view */
function choose(view) {
  panes.dataset["view"] = view;
  cut.hidden = view !== "slider";
  for (const other of views) element(other).setAttribute("aria-pressed", String(other === view));
  aim();
}

/**
 * From the middle of the pane under the pointer, in the screen's pixels.
 * @param {MouseEvent} event
 */
function offsetOf(event) {
  const right = element("actual-pane").getBoundingClientRect();
  const pane = event.clientX >= right.left ? right : element("expected-pane").getBoundingClientRect();
  return { x: event.clientX - (pane.left + pane.right) / 2, y: event.clientY - (pane.top + pane.bottom) / 2 };
}

/** @param {WheelEvent} event */
panes.onwheel = (event) => {
  event.preventDefault();
  const { x, y } = offsetOf(event);
  const scale = Math.max(0.05, Math.min(camera.scale * (event.deltaY < 0 ? 1.25 : 0.8), 64));
  const step = 1 / camera.scale - 1 / scale;
  camera = { x: camera.x + x * step, y: camera.y + y * step, scale };
  place();
};
/** @param {PointerEvent} event */
panes.onpointermove = (event) => {
  if (event.buttons === 1) {
    camera.x -= event.movementX / camera.scale;
    camera.y -= event.movementY / camera.scale;
    place();
  }
  const { x, y } = offsetOf(event);
  element("pixel").textContent = `${Math.floor(camera.x + x / camera.scale)}, ${Math.floor(camera.y + y / camera.scale)}`;
};

/** @type {Record<string, () => void>} */
const actions = {
  next: () => show(current + 1),
  previous: () => show(current - 1),
  zoom: () => {
    zoomed = !zoomed;
    aim();
  },
  copy: () => void navigator.clipboard.writeText(element("accept").textContent || ""),
};
for (const view of views) actions[view] = () => choose(view);
for (const [id, action] of Object.entries(actions)) element(id).onclick = action;

/** @type {Record<string, string>} */
const shortcuts = { j: "next", k: "previous", ArrowRight: "next", ArrowLeft: "previous", z: "zoom" };
views.forEach((view, index) => (shortcuts[index + 1] = view));
document.onkeydown = (event) => {
  if (event.target === filter) {
    if (event.key === "Escape" || event.key === "Enter") filter.blur();
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey || (event.target === cut && event.key.startsWith("Arrow"))) return;
  const id = shortcuts[event.key];
  if (id) element(id).click();
  if (event.key === "/") filter.focus();
  if (id || event.key === "/") event.preventDefault();
};
filter.oninput = list;
cut.oninput = () => panes.style.setProperty("--cut", `${cut.value}%`);
window.onresize = aim;

const failures = scenes.filter(failed).length;
element("totals").textContent = `${scenes.length - failures} passed, ${failures} failed`;
choose("side");
list();
