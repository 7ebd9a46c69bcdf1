// Turns the parts of the view into elements. It knows no rule: each button only sends its name back.

import { button, icon, iconButton, make, view } from "./dom.js";

const MOST_FACE_BUTTONS = 20;

function portrait(hero) {
  const image = make("img.portrait");
  Object.assign(image, { src: hero.portrait, alt: "" });
  return image;
}

function gauge({ health }) {
  if (health === null) return null;
  const level = make(`.${health > 0.5 ? "good" : health > 0.25 ? "low" : "bad"}`);
  level.style.width = `${Math.round(health * 100)}%`;
  return make(".gauge", level);
}

const pressing = (press, classes, id, ...children) => button(classes, id, () => press(id), ...children);

export function head({ hero: name, label, tone, round }) {
  const hero = view.party.find((member) => member.name === name);
  return [
    portrait(hero),
    make(".who", make(".named", make("h1", name), make("small", view.health ?? "")), gauge(hero)),
    make(".turn", make(`strong.${tone ?? ""}`, label), make("small", round)),
  ];
}

const ownNumber = () => make("p.number", make("small", `This is phone ${view.number}.`));

export function picker(press) {
  const choice = (hero) => {
    const words = make(".who", make("strong", hero.name), make("small", hero.holder ? "Another player's" : hero.remark));
    const element = pressing(press, "hero", hero.claim, portrait(hero), words);
    element.disabled = Boolean(hero.holder);
    return element;
  };
  const isAnyFree = view.party.some((hero) => !hero.holder);
  const none = view.party.length ? "Every hero is taken. The GM can hand you one." : "There are no heroes yet.";
  return [make("h1", "Who are you?"), make("p", isAnyFree ? "Pick your hero." : none), make(".heroes", view.party.map(choice)), ownNumber()];
}

export function party(press) {
  return view.party.map((hero) => {
    const whose = { me: "Yours", other: "Another player's" }[hero.holder] ?? "Played at the table";
    const words = make(".who", make("strong", hero.name), gauge(hero), make("small", [whose, hero.remark].filter(Boolean).join(" · ")));
    const isShown = hero.name === view.head.hero;
    return make(
      ".hero",
      portrait(hero),
      words,
      hero.show && !isShown && pressing(press, "primary", hero.show, "Play"),
      hero.leave && isShown && pressing(press, "", hero.leave, "Give up"),
      !hero.holder && pressing(press, "", hero.claim, "Take"),
    );
  }).concat(ownNumber());
}

export function card({ title, figures = [], warnings = [], notes = [], targets = [], go }, press) {
  const figure = ([number, meaning]) => make(".figure", make("strong", number), make("small", meaning));
  const target = ({ id, label, hint }) => pressing(press, "target", id, label, make("small", hint));
  return [
    make(
      ".words",
      make("h2", title),
      figures.length > 0 && make(".figures", figures.map(figure)),
      warnings.map((text) => make("p.bad", text)),
      notes.map((text) => make("p.muted", text)),
      targets.length > 0 && make(".targets", targets.map(target)),
    ),
    make(".choices", iconButton("Cancel", "close", () => press(view.cancel)), go && pressing(press, "primary", go.id, go.label)),
  ];
}

export function action({ id, label, icon: name, refusal, primary, on }, press) {
  const isLit = on || view.armed.includes(label);
  return pressing(press, `action.${refusal ? "faint" : ""}.${primary ? "primary" : ""}.${isLit ? "on" : ""}`, id, icon(name), make("span", label));
}

export function sheet() {
  const line = ({ label, value }) => [make("span.muted", label), make("strong", value)];
  const row = (data) => {
    if (!data.label) return make("p.wide.row", data.value);
    const width = data.label.length + data.value.length > 13 ? "wide" : "";
    return data.why ? make(`details.${width}`, make("summary.row", line(data)), make("p", data.why)) : make(`.row.${width}`, line(data));
  };
  return [
    view.head.away && make("p.away", icon("stairs"), `${view.head.hero} is on another map, and waits until the GM turns to it.`),
    ...view.sheet.flatMap(({ title, rows }) => [title && make("h3", title), make(".rows", rows.map(row))]),
  ];
}

export function panel({ rows, ruled }, press) {
  const cell = ({ id, text, icon: name, tone, heading, acts, slot }) => {
    const classes = ["cell", tone, heading && "heading", acts && "acts", slot && "slot", !text && "bare"].filter(Boolean).join(".");
    const content = [icon(name), text && make("span", text)];
    return id ? pressing(press, classes, id, content) : make(`.${classes}`, content);
  };
  const tables = [];
  rows.forEach((row, index) => {
    if (row.length !== rows[index - 1]?.length) tables.push(make(`table.${ruled ? "ruled" : ""}`));
    tables.at(-1).append(make("tr", row.map((data) => make("td", cell(data)))));
  });
  return tables.map((table) => make(".table", table));
}

export function handout() {
  const { title, text } = view.handout;
  const picture = view["handout picture"] && Object.assign(make("img"), { src: view["handout picture"], alt: title });
  return [make("article", title && make("h2", title), picture, text.split("\n").map((words) => make("p", words)))];
}

export const logLine = ({ text, tone, heading }) => make(`p.line.${tone}.${heading ? "heading" : ""}`, text);

export function dialog({ title, text, choices, words }, press) {
  const choice = ({ id, label, icon: name, hint, refusal }) => {
    const isAlone = choices.length === 1 && !refusal;
    if (isAlone) return [make("p.muted", hint), pressing(press, "primary.wide", id, icon(name), label)];
    const said = make(".who", make("strong", label), make("small", refusal ?? hint));
    return pressing(press, `option.${refusal ? "faint" : ""}`, id, icon(name), said);
  };
  const form = words && make("form", make("input"), make("button.primary", "OK"));
  if (form) {
    Object.assign(form.firstChild, { maxLength: 200, required: true, ariaLabel: title });
    form.dataset.key = words;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      press(words, { words: form.firstChild.value });
    });
  }
  const top = make(".top", make("h2", title), iconButton("Cancel", "close", () => press(view.cancel)));
  return make(".plate", top, make(".body", text && make("p.muted", text), choices.flatMap(choice), form));
}

/** `entry` holds the faces and digits so far, and `redraw` shows a change to it. */
export function question({ who, prompt, choices, dice }, press, entry, redraw) {
  if (!dice) {
    const answers = choices.map(({ id, label }) => pressing(press, "answer", id, label));
    const [asked, ...details] = prompt.split("\n");
    const lines = details.map((line) => make("p", line));
    return [make("small", `${who} decides`), make("h2", asked), ...lines, make(".answers", answers)];
  }
  const { id, count, faces } = dice;
  const isFate = faces[0] < 0;
  const isTyped = faces.length > MOST_FACE_BUTTONS;
  const spelled = (face) => (isFate ? ["−", "0", "+"][face + 1] : String(face));
  const key = (classes, label, change, ...children) =>
    button(classes, `${id} ${label}`, () => {
      change();
      if (entry.faces.length >= count) press(id, { faces: entry.faces.splice(0) });
      redraw();
    }, children.length ? children : label);
  const enter = () => {
    if (entry.typed) entry.faces.push(Number(entry.typed) || faces.length); // Percentile dice show 100 as 00.
    entry.typed = "";
  };
  const erase = () => (entry.typed ? (entry.typed = "") : entry.faces.pop());
  const pad = isTyped
    ? [..."1234567890"].map((digit) => key("", digit, () => (entry.typed = (entry.typed + digit).slice(-3))))
    : faces.map((face) => key("", spelled(face), () => entry.faces.push(face)));
  const sofar = [...entry.faces.map(spelled), entry.typed].filter(Boolean).join(", ");
  const back = sofar && key("round", "Take back", erase, icon("backspace-outline"));
  if (back) back.setAttribute("aria-label", "Take back");
  return [
    make("small", count > 1 ? `Die ${entry.faces.length + 1} of ${count}` : "Roll, and tap what it shows"),
    make("h2", prompt),
    make(`.faces.${faces.length % 5 && !isTyped ? (faces.length % 4 ? "three" : "four") : ""}`, pad),
    make(
      ".entry",
      make("strong", sofar),
      back,
      entry.typed ? key("primary", "OK", enter) : pressing(press, "", id, icon("dice-multiple"), "Roll for me"),
    ),
  ];
}
