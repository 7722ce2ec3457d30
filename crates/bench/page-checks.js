// What `scripts/check-pages` adds to a page. It tells the frame around it "ok", or the first fault.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const shown = (selector, within) => all(selector, within).filter((element) => element.checkVisibility());
const texts = (selector, within) => shown(selector, within).map((element) => element.textContent).join(" | ");
const wait = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

function expect(what, found, wanted = true) {
  if (found !== wanted) throw new Error(`${what}: found ${found}, wanted ${wanted}`);
}

function labelsStandClear() {
  for (const svg of all("svg")) {
    const edge = svg.getBoundingClientRect();
    const labels = all("text", svg).map((text) => [text.textContent, text.getBoundingClientRect()]);
    labels.forEach(([text, box], index) => {
      expect(`"${text}" is within its chart`, box.left >= edge.left - 1 && box.right <= edge.right + 1 && box.bottom <= edge.bottom + 1);
      for (const [otherText, other] of labels.slice(0, index)) {
        const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
        const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
        expect(`"${text}" is clear of "${otherText}"`, across < 0.5 || down < 0.5);
      }
    });
  }
}

/** The ratio that WCAG defines. */
function contrast(...colours) {
  const canvas = document.createElement("canvas").getContext("2d");
  const [darker, lighter] = colours.map((colour) => {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  }).sort();
  return lighter / darker;
}

async function report() {
  const [ground, label] = ["svg rect", "svg text"].map((part) => getComputedStyle(document.querySelector(part)).fill);
  expect("a chart's ground", ground, getComputedStyle(document.querySelector("section")).backgroundColor);
  expect("a chart's text can be read", contrast(ground, label) >= 4.5);

  let saved;
  URL.createObjectURL = (file) => ((saved = file), "#");
  HTMLAnchorElement.prototype.click = () => {};
  document.querySelector(".save").click();
  const file = new DOMParser().parseFromString(await saved.text(), "image/svg+xml").documentElement;
  expect("the saved file is SVG", file instanceof SVGSVGElement);
  expect("its text", file.textContent, document.querySelector("svg").textContent);

  for (const worst of all(".worst").slice(0, 1)) {
    let copied;
    Object.defineProperty(navigator, "clipboard", { value: { writeText: (text) => (copied = text) } });
    worst.querySelector(".copy").click();
    const drawn = all(".cell:not(.marks), .marks span", worst).map((place) => place.textContent || ".");
    expect("the copied puzzle", copied, drawn.join(""));
  }
}

async function replay() {
  const press = (key, times = 1) => Array.from({ length: times }, () => document.dispatchEvent(new KeyboardEvent("keydown", { key })));
  const set = (id, value, event) => Object.assign(byId(id), value).dispatchEvent(new Event(event));
  const firstRow = () => shown(".board .cell").slice(0, 9).map((cell) => cell.textContent || ".").join("");
  const look = () => `${firstRow()} ${shown(".event")[0].textContent}`;

  press("ArrowRight");
  expect("the totals", shown(".totals")[0].textContent, "1 step, 1 node, 0 dead ends");
  press("ArrowRight", 2);
  expect("step 3", look(), "183456792 Dead end: no digit fits r2c1");
  [1, 2, 3].forEach(() => byId("forward").click());
  expect("step 6", look(), "1934567.2 Place 9 at r1c2");
  byId("back").click();
  expect("step 5", look(), "1.34567.2 Undo r1c2");
  expect("the endings so far", texts(".ending"), "");

  set("speed", { value: 5000 }, "change");
  press(" ");
  expect("the button while playing", byId("play").textContent, "Pause");
  await wait(1000);
  expect("the endings", `${firstRow()} ${texts(".ending")} ${byId("play").textContent}`, "193456782 Solved | Solved | Solved Play");
  expect("the blanks left", shown(".board .cell").filter((cell) => !cell.textContent).length, 0);
  const rows = new Set(shown(".board").map((board) => board.getBoundingClientRect().top)).size;
  expect("the rows of boards", rows, innerWidth > 1000 ? 1 : 2);

  set("puzzle", { selectedIndex: 1 }, "change");
  set("slider", { value: byId("slider").max / 2 }, "input");
  expect("half way along the slider", texts(".ending"), "No solution | No solution");
  expect("the dead end", shown(".event")[1].textContent, "Dead end: 1 has no place in row 9");
  expect("its cells", shown(".tone-fault", shown(".board")[1]).length, 9);
  set("slider", { value: byId("slider").max }, "input");
  expect("the endings", texts(".ending"), "Cut off after 10000 steps | No solution | No solution");

  const keys = all(".key .cell").map((key) => [key.className, getComputedStyle(key)]);
  for (const [digit, { color }] of keys.filter(([name]) => !name.includes("tone"))) {
    keys.forEach(([ground, { backgroundColor }]) => expect(`${digit} can be read on ${ground}`, contrast(color, backgroundColor) >= 4.5));
  }
}

function boxesAndCandidates() {
  const element = document.querySelector(".board");
  const where = (name) => all(".cell", element).flatMap((cell, index) => (cell.classList.contains(name) ? [index] : [])).join(" ");
  expect("the boxes' tops", where("box-top"), "0 1 2 3 4 5 12 13 14 15 16 17 24 25 26 27 28 29");
  expect("the boxes' sides", where("box-left"), "0 3 6 9 12 15 18 21 24 27 30 33");

  const blank = element.dataset.puzzle.indexOf(".");
  Board.in(element).draw({
    candidates: Array(36).fill(0b100101),
    highlights: [{ tone: "cause", units: [15] }, { tone: "fault", candidates: [[blank, 3]] }],
  });
  expect("the fourth box", where("tone-cause"), "15 16 17 21 22 23");
  expect("the candidates", all(".cell", element)[blank].textContent, "136");
  expect("the lit candidate", texts(".marks .tone-fault", element), "3");
}

function stepByStep() {
  const board = shown(".board")[0];
  const lit = (tone) => all(".cell", board).flatMap((cell, index) => all(`.${tone}`, cell).map((mark) => `r${Math.floor(index / 9) + 1}c${(index % 9) + 1}=${mark.textContent}`)).join(" ");
  const named = (candidates) => candidates.map(({ cell, digit }) => `${cell}=${digit}`).sort().join(" ");
  const steps = JSON.parse(shown(".walk")[0].dataset.steps);
  for (const step of steps) {
    expect("the sentence", texts(".sentence"), step.text);
    expect("the removed candidates", lit("tone-fault"), named(step.removals));
    expect("the placed candidate", lit("placed"), named(step.placement ? [step.placement] : []));
    expect("the arrows", all("path", shown(".walk")[0]).length, step.chains.flatMap((chain) => chain.links).length);
    byId("forward").click();
  }
  expect("the end", `${texts(".sentence")} ${all(".marks", board).length}`, "Solved. 0");
  byId("hardest").click();
  expect("the hardest step", texts("[aria-current] small"), Math.max(...steps.map((step) => step.rating)).toFixed(1));
}

function book() {
  const drawn = (figure) => all(".cell", figure).map((cell) => cell.textContent || ".").join("");
  const [puzzle, solution] = all("figure");
  expect("the puzzle", drawn(puzzle), "A.....B..C.....D");
  expect("its solution", drawn(solution), "ABDCCDBADCABBACD");
}

(async () => {
  all("details").forEach((details) => (details.open = true));
  expect("the page fits its width", document.documentElement.scrollWidth <= innerWidth);
  labelsStandClear();
  await ({ replay, walk: stepByStep, book, "replay-6": boxesAndCandidates }[pageName] ?? report)();
  return `ok ${matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"}`;
})()
  .catch(String)
  .then((verdict) => parent.postMessage(verdict, "*"));
