"use strict";
const byId = (id) => document.getElementById(id);
/** From names such as "r5c7" and "box 4" to the numbers that a Board takes. */
const cellOf = (name) => 9 * (name[1] - 1) + (name[3] - 1);
const unitOf = (name) => 9 * ["row", "column", "box"].indexOf(name.split(" ")[0]) + (name.at(-1) - 1);
const candidateOf = ({ cell, digit }) => [cellOf(cell), digit];

/** One puzzle, at some step of its solution. */
class Walk {
  constructor(section) {
    this.section = section;
    this.start = JSON.parse(section.dataset.start);
    this.steps = JSON.parse(section.dataset.steps);
    this.board = Board.in(section.querySelector(".board"));
    this.buttons = [...section.querySelectorAll("ol button")];
    this.buttons.forEach((button, index) => (button.onclick = () => go(index)));
  }

  /** The digits and the masks of candidates after so many steps. */
  after(count) {
    const digits = [...this.start.digits];
    const masks = this.start.candidates.map((list) => list.reduce((mask, digit) => mask | (1 << (digit - 1)), 0));
    const remove = ([cell, digit]) => (masks[cell] &= ~(1 << (digit - 1)));
    for (const { placement, removals } of this.steps.slice(0, count)) {
      removals.map(candidateOf).forEach(remove);
      if (!placement) continue;
      const [cell, digit] = candidateOf(placement);
      const isPeer = (other) => this.board.unitsOf(other).some((unit) => this.board.unitsOf(cell).includes(unit));
      digits[cell] = digit;
      masks.forEach((_, other) => isPeer(other) && remove([other, digit]));
    }
    return { digits, masks };
  }

  highlights(step, masks) {
    const cells = step.cells.map(cellOf);
    const facts = step.chains.flatMap(({ assumption, links }) => [assumption, ...links.map((link) => link.to)]);
    const inPattern = cells.flatMap((cell) => step.digits.filter((digit) => (masks[cell] >> (digit - 1)) & 1).map((digit) => [cell, digit]));
    return [
      { tone: "cause", units: step.units.map(unitOf) },
      { tone: "focus", cells, candidates: facts.length ? [] : inPattern },
      { tone: "cause", candidates: facts.filter((fact) => !fact.is_true).map(candidateOf) },
      { tone: "focus", candidates: facts.filter((fact) => fact.is_true).map(candidateOf) },
      { tone: "fault", candidates: step.removals.map(candidateOf) },
    ];
  }

  /** An arrow from one candidate to another, on a board that is 27 wide. */
  static arrow({ from, to }) {
    const centre = ([cell, digit]) => [3 * (cell % 9) + ((digit - 1) % 3) + 0.5, 3 * Math.floor(cell / 9) + Math.floor((digit - 1) / 3) + 0.5];
    const [[x1, y1], [x2, y2]] = [from, to].map(candidateOf).map(centre);
    const [length, angle] = [Math.hypot(x2 - x1, y2 - y1), (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI];
    // The bow keeps it off the candidates that lie between the two.
    const shaft = `M0.4 0 Q${length / 2} ${Math.min(0.9, (length - 1) / 4)} ${length - 0.45} 0`;
    return `<path transform="translate(${x1} ${y1}) rotate(${angle})" d="${shaft} m-0.3 -0.15 l0.3 0.15 l-0.25 0.22"/>`;
  }

  show(position) {
    const [step, { digits, masks }] = [this.steps[position], this.after(position)];
    const written = digits.map((digit, cell) => ({ cell, digit, style: "entered" })).filter(({ digit }) => digit);
    this.board.draw({ digits: written, candidates: masks, highlights: step ? this.highlights(step, masks) : [] });
    if (step?.placement) this.board.cells[cellOf(step.placement.cell)].children[step.placement.digit - 1].className = "placed";
    this.section.querySelector("svg").innerHTML = step?.chains.flatMap((chain) => chain.links).map(Walk.arrow).join("") ?? "";
    this.section.querySelector(".sentence").textContent = step?.text ?? (digits.includes(0) ? "No more steps were asked for." : "Solved.");
    this.buttons.forEach((button, index) => (button.ariaCurrent = index === position ? "step" : null));
    const list = this.section.querySelector("ol");
    if (step) list.scrollTop = this.buttons[position].offsetTop - list.clientHeight / 2;
  }
}

let [walk, position] = [null, 0];

function go(step) {
  position = Math.max(0, Math.min(step, walk.steps.length));
  byId("slider").value = position;
  byId("position").textContent = position < walk.steps.length ? `${position + 1} / ${walk.steps.length}` : "End";
  walk.show(position);
}

function choosePuzzle() {
  const sections = [...document.querySelectorAll(".walk")];
  sections.forEach((section, index) => (section.hidden = index !== byId("puzzle").selectedIndex));
  walk = new Walk(sections[byId("puzzle").selectedIndex]);
  byId("slider").max = walk.steps.length;
  go(0);
}

function goToHardest() {
  const ratings = walk.steps.map((step) => step.rating);
  go(ratings.indexOf(Math.max(...ratings)));
}

byId("back").onclick = () => go(position - 1);
byId("forward").onclick = () => go(position + 1);
byId("hardest").onclick = goToHardest;
byId("slider").oninput = ({ target }) => go(target.valueAsNumber);
byId("puzzle").onchange = choosePuzzle;
onkeydown = (event) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!move || event.altKey || event.metaKey) return;
  event.preventDefault();
  go(position + move);
};
choosePuzzle();
