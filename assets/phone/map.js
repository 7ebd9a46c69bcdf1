// The map is a picture from the laptop. This turns fingers on it into points of the board.

import { byId, fill, iconButton, make, view } from "./dom.js";

const SQUARES = [18, 26, 36, 52, 72]; // CSS pixels
const MOST_PIXELS = 1100;
const SLOP = 10;
const LONG_PRESS_MS = 500;
const PINCH = 1.3;

export function startMap(send) {
  const map = byId("map");
  const picture = byId("picture");
  const fingers = new Map();
  let zoom = Math.min(innerWidth, innerHeight) < 600 ? 2 : 3;
  let framed = "";
  let gesture = null;
  let tappedAt = 0;

  function frame() {
    const { width, height } = map.getBoundingClientRect();
    if (!width || !height) return;
    const density = Math.min(devicePixelRatio, 2, MOST_PIXELS / Math.max(width, height));
    const pixels = (length, least) => Math.max(Math.round(length * density), least);
    const request = { do: "frame", width: pixels(width, 64), height: pixels(height, 64), square: pixels(SQUARES[zoom], 16) };
    if (JSON.stringify(request) !== framed && send(request)) framed = JSON.stringify(request);
  }

  function zoomBy(steps) {
    zoom = Math.min(Math.max(zoom + steps, 0), SQUARES.length - 1);
    frame();
  }

  function pointAt(x, y) {
    const box = picture.getBoundingClientRect();
    const [left, top, right, bottom] = view.map.corners;
    return [left + ((x - box.left) / box.width) * (right - left), top + ((y - box.top) / box.height) * (bottom - top)];
  }

  function ping({ clientX: x, clientY: y }) {
    gesture = null;
    send({ do: "ping", at: pointAt(x, y) });
    const ring = make(".ping");
    const box = map.getBoundingClientRect();
    Object.assign(ring.style, { left: `${x - box.left}px`, top: `${y - box.top}px` });
    ring.addEventListener("animationend", () => ring.remove());
    map.append(ring);
  }

  function spread() {
    const [first, second] = fingers.values();
    return Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
  }

  map.addEventListener("contextmenu", (event) => event.preventDefault());
  map.addEventListener("pointerdown", (event) => {
    if (!view.map) return;
    map.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
    clearTimeout(gesture?.timer);
    picture.style.transform = "";
    gesture = fingers.size > 1 ? { spread: spread() } : { start: event, timer: setTimeout(ping, LONG_PRESS_MS, event) };
  });
  map.addEventListener("pointermove", (event) => {
    if (!gesture || !fingers.has(event.pointerId)) return;
    fingers.set(event.pointerId, event);
    if (!gesture.start) {
      const ratio = spread() / gesture.spread;
      if (ratio > PINCH || ratio < 1 / PINCH) {
        gesture.spread = spread();
        zoomBy(ratio > 1 ? 1 : -1);
      }
      return;
    }
    const [dx, dy] = [event.clientX - gesture.start.clientX, event.clientY - gesture.start.clientY];
    gesture.pans ||= Math.hypot(dx, dy) > SLOP;
    if (gesture.pans) {
      clearTimeout(gesture.timer);
      picture.style.transform = `translate(${dx}px, ${dy}px)`;
    }
  });
  for (const type of ["pointerup", "pointercancel"]) {
    map.addEventListener(type, (event) => {
      const ended = gesture;
      gesture = null;
      fingers.delete(event.pointerId);
      clearTimeout(ended?.timer);
      if (!ended?.start || !view.map) return;
      const box = map.getBoundingClientRect();
      if (ended.pans) send({ do: "pan", at: pointAt(box.left + box.width / 2, box.top + box.height / 2) });
      else if (type === "pointerup") {
        tappedAt = event.clientY;
        send({ do: "tap", at: pointAt(event.clientX, event.clientY), shown: view.card?.go?.id ?? "", moment: view.moment });
      }
    });
  }
  new ResizeObserver(frame).observe(map);

  /** Shows the latest picture. */
  return function drawMap(parts, press) {
    if (parts.map) picture.src = parts.map.picture;
    if ("heard" in parts && !gesture?.pans) picture.style.transform = "";
    if (parts.map === null) framed = ""; // The laptop has started afresh, and does not know the size.
    // The card must not cover the square that is to be tapped again.
    const card = byId("card");
    const isUnderCard = tappedAt > map.getBoundingClientRect().bottom - card.offsetHeight - 2 * SLOP;
    if (parts.card === null) tappedAt = 0;
    card.classList.toggle("high", Boolean(view.card) && isUnderCard);
    picture.hidden = !view.map;
    frame();
    fill(
      byId("zoom"),
      iconButton("Zoom in", "plus", () => zoomBy(1)),
      iconButton("Zoom out", "minus", () => zoomBy(-1)),
      iconButton("Back to my hero", "crosshairs-gps", () => press(view.recentre)),
    );
  };
}
