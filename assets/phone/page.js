// Puts the page together: which screen and tab are on show, and what a press sends.

import { button, byId, fill, icon, make, view } from "./dom.js";
import { connect } from "./link.js";
import { startMap } from "./map.js";
import * as parts from "./parts.js";

const TOAST_MS = 4500;
const NEWS_LINES = 2;
const NEWS_MS = 7000;
const SENT_AWAY = {
  replaced: "Your seat is open in another tab.",
  removed: "The GM has taken this phone from the table. Scan the code to join again.",
  full: "The table is full.",
};
const isWide = matchMedia("(min-width: 700px) and (min-height: 500px)");

let status = "joining";
let tab = "Map";
let entry = { faces: [], typed: "" };
let toastTimer = 0;
let newsTimer = 0;
let hasTapped = false;

const link = connect(receive, (now) => {
  status = now;
  draw();
});
const drawMap = startMap((request) => {
  hasTapped ||= request.do === "tap";
  return link.send(request);
});

function press(id, more = {}) {
  if (link.isWaiting) return; // A double tap is one press.
  if (!link.send({ do: "press", id, moment: view.moment, ...more })) toast("Not connected just now.");
}

function toast(words) {
  fill(byId("toast"), words);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(fill, TOAST_MS, byId("toast"));
}

/** The lines that follow the longest run of the old log that begins the new one. */
function newLines(old, log) {
  const texts = (lines) => JSON.stringify(lines.map((line) => line.text));
  let kept = Math.min(old.length, log.length);
  while (kept && texts(old.slice(-kept)) !== texts(log.slice(0, kept))) kept -= 1;
  return log.slice(kept);
}

function receive(changed, isFirst) {
  const before = { ...view };
  Object.assign(view, changed);
  if (!isFirst && (changed.heard || changed.refusal)) toast(view.refusal);
  if (view.question?.dice?.id !== before.question?.dice?.id) entry = { faces: [], typed: "" };
  if (changed.log && before.log && !isFirst) {
    const news = newLines(before.log, view.log).filter(({ tone, heading }) => tone !== "muted" && !heading);
    fill(byId("news"), news.slice(-NEWS_LINES).map(parts.logLine));
    clearTimeout(newsTimer);
    newsTimer = setTimeout(fill, NEWS_MS, byId("news"));
  }
  if ((view.card && !before.card) || (before.head?.away && !view.head.away)) tab = isWide.matches ? tab : "Map";
  if (changed.opened) tab = changed.opened;
  if (view.handout && JSON.stringify(view.handout) !== JSON.stringify(before.handout)) tab = "Handout";
  if (view.head?.tone === "up" && before.head && before.head.tone !== "up") navigator.vibrate?.(60);
  draw();
  if (view.screen === "play") drawMap(changed, press);
  if (changed.dialog?.words) document.querySelector("#dialog input")?.focus();
}

function tabs() {
  const hasMap = !view.head.away && !isWide.matches;
  return [
    ...(hasMap ? [{ title: "Map", icon: "map", content: () => [] }] : []),
    ...(view.handout ? [{ title: "Handout", icon: "image", content: parts.handout }] : []),
    { title: "Sheet", icon: "card-account-details", content: parts.sheet },
    ...view.panels.map((panel) => ({ ...panel, content: () => parts.panel(panel, press) })),
    { title: "Log", icon: "script-text", content: () => [...view.log].reverse().map(parts.logLine) },
    { title: "Party", icon: "account-group", content: () => parts.party(press) },
  ];
}

function drawTabs() {
  const every = tabs();
  const open = every.find(({ title }) => title === tab) ?? every[0];
  const choose = (title) => () => {
    tab = title;
    draw();
    byId("page").scrollTop = 0;
  };
  const one = (each) =>
    button(`${each === open ? "on" : ""}.${each.beckons ? "beckons" : ""}`, each.title, choose(each.title), icon(each.icon), make("span", each.title));
  document.body.dataset.tab = view.head.away ? "away" : open.title === "Map" ? "map" : "page";
  fill(byId("tabs"), every.map(one));
  fill(byId("page"), open.content());
}

function drawPlay() {
  const isUp = view.head.tone === "up";
  const tip = isUp && !hasTapped && make("p.tip", "Tap where to go, or a foe. Tap again to do it. Hold to ping.");
  fill(byId("head"), parts.head(view.head));
  fill(byId("card"), view.card ? parts.card(view.card, press) : tip);
  fill(byId("bar"), view.bar.map((action) => parts.action(action, press)));
  fill(byId("ending"), view.ending && parts.action(view.ending, press));
  fill(byId("question"), view.question && parts.question(view.question, press, entry, draw));
  drawTabs();
  showOverflow();
}

function showOverflow() {
  const [bar, strip] = [byId("bar"), byId("tabs")];
  strip.classList.remove("crowded");
  strip.classList.toggle("crowded", strip.scrollWidth > strip.clientWidth);
  bar.classList.toggle("more", bar.scrollLeft + bar.clientWidth < bar.scrollWidth - 8);
}

function draw() {
  const screen = status in SENT_AWAY ? "curtain" : (view.screen ?? "curtain");
  const lost = "Looking for the table… Be on the laptop's Wi-Fi. If this lasts, scan the code again.";
  const words = { ...SENT_AWAY, lost, joining: "Joining the table…" }[status] ?? "The curtain is drawn.";
  document.body.dataset.screen = screen;
  document.body.classList.toggle("asked", screen === "play" && Boolean(view.question));
  document.body.classList.toggle("held", screen === "play" && (status === "lost" || view.paused));
  byId("rejoin").hidden = status !== "replaced";
  fill(byId("curtain-words"), words);
  fill(byId("banner"), screen !== "curtain" && (status === "lost" ? lost : view.paused && "The GM has paused the phones."));
  fill(byId("pick"), screen === "pick" && parts.picker(press));
  fill(byId("dialog"), screen === "play" && view.dialog && !view.paused && parts.dialog(view.dialog, press));
  if (screen === "play") drawPlay();
}

byId("rejoin").addEventListener("click", link.open);
byId("dialog").addEventListener("click", ({ target }) => target === byId("dialog") && press(view.cancel));
byId("bar").addEventListener("scroll", showOverflow);
addEventListener("resize", showOverflow);
isWide.addEventListener("change", draw);
