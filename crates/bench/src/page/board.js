"use strict";
/**
 * A board of any size, drawn in an element that has `data-box`, such as "2x3", and `data-puzzle`,
 * a line of givens or of pencil marks.
 *
 * Cells count from 0 in reading order. Units count from 0 too: the rows, then the columns, then
 * the boxes. Digits count from 1, and in a mask of candidates bit 0 stands for the digit 1.
 */
class Board {
  static SYMBOLS = ".123456789ABCDEFGHIJKLMNOP";
  static #all = new WeakMap();

  /** The board in an element, which is drawn when it is first asked for. */
  static in(element) {
    if (!Board.#all.has(element)) Board.#all.set(element, new Board(element));
    return Board.#all.get(element);
  }

  static symbol(digit) {
    return Board.SYMBOLS[digit];
  }

  constructor(element) {
    [this.boxRows, this.boxColumns] = element.dataset.box.split("x").map(Number);
    this.side = this.boxRows * this.boxColumns;
    const numbers = [...element.dataset.puzzle].map((symbol) => Board.SYMBOLS.indexOf(symbol));
    this.cells = Array.from({ length: this.side ** 2 }, () => document.createElement("div"));
    const hasMarks = numbers.length > this.cells.length;
    const maskOf = (cell) => numbers.slice(cell * this.side, (cell + 1) * this.side).reduce((mask, digit) => mask | ((1 << digit) >> 1), 0);
    this.givens = hasMarks ? [] : numbers;
    this.marks = hasMarks ? this.cells.map((_, cell) => maskOf(cell)) : [];

    const sizes = { "--side": this.side, "--box-rows": this.boxRows, "--box-columns": this.boxColumns };
    Object.entries(sizes).forEach(([name, size]) => element.style.setProperty(name, size));
    const grid = document.createElement("div");
    grid.append(...this.cells);
    element.replaceChildren(grid);
    this.draw();
  }

  /** A cell's row, column and box. */
  unitsOf(cell) {
    const [row, column] = [Math.floor(cell / this.side), cell % this.side];
    const box = Math.floor(row / this.boxRows) * this.boxRows + Math.floor(column / this.boxColumns);
    return [row, this.side + column, 2 * this.side + box];
  }

  cellName(cell) {
    return `r${Math.floor(cell / this.side) + 1}c${(cell % this.side) + 1}`;
  }

  unitName(unit) {
    return `${["row", "column", "box"][Math.floor(unit / this.side)]} ${(unit % this.side) + 1}`;
  }

  /**
   * Draws the puzzle afresh, and on it:
   * - `digits`: a list of `{ cell, digit, style }`, where the style is a class for the cell.
   * - `candidates`: a mask for each cell, shown where it has no digit. By default, its pencil marks.
   * - `highlights`: a list of `{ tone, units, cells, candidates }`, each optional but the tone, which
   *   is "focus", "cause" or "fault". A candidate is `[cell, digit]`. Later ones cover earlier ones.
   */
  draw({ digits = [], candidates = this.marks, highlights = [] } = {}) {
    const written = new Map(digits.map((entry) => [entry.cell, entry]));
    const toneOf = (isLit) => highlights.filter(isLit).map(({ tone }) => `tone-${tone}`).at(-1);
    this.cells.forEach((element, cell) => {
      const { digit, style } = this.givens[cell] ? { digit: this.givens[cell], style: "given" } : (written.get(cell) ?? {});
      const units = this.unitsOf(cell);
      const classes = [
        "cell",
        style,
        units[0] % this.boxRows === 0 && "box-top",
        units[1] % this.boxColumns === 0 && "box-left",
        toneOf((lit) => lit.cells?.includes(cell) || lit.units?.some((unit) => units.includes(unit))),
      ];
      element.className = classes.filter(Boolean).join(" ");
      element.textContent = digit ? Board.symbol(digit) : "";
      if (digit || !candidates[cell]) return;

      element.classList.add("marks");
      for (let candidate = 1; candidate <= this.side; candidate++) {
        const mark = element.appendChild(document.createElement("span"));
        mark.textContent = (candidates[cell] >> (candidate - 1)) & 1 ? Board.symbol(candidate) : "";
        mark.className = toneOf((lit) => lit.candidates?.some(([where, which]) => where === cell && which === candidate)) ?? "";
      }
    });
  }
}

document.querySelectorAll(".board").forEach((element) => Board.in(element));
