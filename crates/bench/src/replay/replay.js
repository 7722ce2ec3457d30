"use strict";
const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** One solver's board, at some step of its search. */
class Replay {
  constructor(section) {
    this.section = section;
    this.steps = JSON.parse(section.dataset.steps);
    this.board = Board.in(section.querySelector(".board"));
    this.rewind();
  }

  rewind() {
    Object.assign(this, { taken: 0, placements: [], nodes: 0, deadEnds: 0 });
  }

  takeStep() {
    const step = this.steps[this.taken++];
    const [kind, cell] = step;
    if (kind === "place" || kind === "guess") this.nodes += 1;
    if (kind === "place" || kind === "guess" || kind === "infer") this.placements.push(step);
    if (kind === "dead-end" || kind === "no-place") this.deadEnds += 1;
    // An undo also takes back all that was inferred since.
    if (kind === "undo") this.placements.length = this.placements.findIndex((placed) => placed[1] === cell);
  }

  /** A step in words, and what it lights up. */
  describe([kind, where, digit]) {
    const [cell, symbol] = [this.board.cellName(where), Board.symbol(digit)];
    const placed = (text) => [text, { tone: "focus", cells: [where] }];
    switch (kind) {
      case "guess": return placed(`Guess ${symbol} at ${cell}`);
      case "place": return placed(`Place ${symbol} at ${cell}`);
      case "infer": return placed(`Infer ${symbol} at ${cell}`);
      case "undo": return [`Undo ${cell}`, { tone: "cause", cells: [where] }];
      case "dead-end": return [`Dead end: no digit fits ${cell}`, { tone: "fault", cells: [where] }];
      case "no-place": return [`Dead end: ${symbol} has no place in ${this.board.unitName(where)}`, { tone: "fault", units: [where] }];
      default: return ["", {}];
    }
  }

  show(position) {
    if (position < this.taken) this.rewind();
    while (this.taken < Math.min(position, this.steps.length)) this.takeStep();
    const [event, highlight] = this.taken ? this.describe(this.steps[this.taken - 1]) : ["Start", {}];
    const digits = this.placements.map(([style, cell, digit]) => ({ cell, digit, style }));
    this.board.draw({ digits, highlights: [highlight] });
    const part = (name) => this.section.querySelector(name);
    part(".ending").hidden = this.taken < this.steps.length;
    part(".event").textContent = event;
    part(".totals").textContent = [counted(this.taken, "step"), counted(this.nodes, "node"), counted(this.deadEnds, "dead end")].join(", ");
  }
}

// The slider has an equal stretch from each search's end to the next. On an even scale, a search
// of 50 steps would be lost in the first pixels beside one of 10,000.
const STRETCH = 1000;
let [replays, ends, position, timer] = [[], [], 0, null];

function sliderValueOf(step) {
  const stretch = Math.max(0, ends.findIndex((end) => end >= step) - 1);
  return STRETCH * (stretch + (step - ends[stretch]) / (ends[stretch + 1] - ends[stretch]));
}

function stepAt(sliderValue) {
  const stretch = Math.min(Math.floor(sliderValue / STRETCH), ends.length - 2);
  return Math.round(ends[stretch] + (sliderValue / STRETCH - stretch) * (ends[stretch + 1] - ends[stretch]));
}

function go(step) {
  position = Math.max(0, Math.min(step, ends.at(-1)));
  byId("slider").value = sliderValueOf(position);
  byId("slider").ariaValueText = byId("position").textContent = `${position} / ${ends.at(-1)}`;
  replays.forEach((replay) => replay.show(position));
  if (position === ends.at(-1)) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  pause();
  if (position === ends.at(-1)) go(0);
  const speed = Number(byId("speed").value);
  const stride = Math.ceil(speed / 60);
  timer = setInterval(() => go(position + stride), (1000 * stride) / speed);
  byId("play").textContent = "Pause";
}

function stopAt(step) {
  pause();
  go(step);
}

function choosePuzzle() {
  const groups = [...document.querySelectorAll(".replays")];
  groups.forEach((group, index) => (group.hidden = index !== byId("puzzle").selectedIndex));
  replays = [...groups[byId("puzzle").selectedIndex].children].map((section) => new Replay(section));
  ends = [...new Set([0, ...replays.map((replay) => replay.steps.length)])].sort((a, b) => a - b);
  byId("slider").max = STRETCH * (ends.length - 1);
  byId("ends").replaceChildren(...ends.slice(1).map((end) => new Option("", sliderValueOf(end))));
  stopAt(0);
}

const actions = {
  " ": () => (timer === null ? play() : pause()),
  ArrowLeft: () => stopAt(position - 1),
  ArrowRight: () => stopAt(position + 1),
};
byId("play").onclick = actions[" "];
byId("back").onclick = actions.ArrowLeft;
byId("forward").onclick = actions.ArrowRight;
byId("speed").onchange = () => timer === null || play();
byId("slider").oninput = ({ target }) => stopAt(stepAt(target.valueAsNumber));
byId("puzzle").onchange = choosePuzzle;
// The keys mean the same whichever control has the focus, so none of them may act on it too.
document.onkeydown = document.onkeyup = (event) => {
  if (!Object.hasOwn(actions, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.type === "keydown") actions[event.key]();
};
choosePuzzle();
