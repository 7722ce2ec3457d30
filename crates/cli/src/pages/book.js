"use strict";
for (const figure of document.querySelectorAll("figure")) {
  const board = Board.in(figure.querySelector(".board"));
  const { solution, symbols } = figure.dataset;
  if (solution) board.draw({ digits: [...solution].map((symbol, cell) => ({ cell, digit: Board.SYMBOLS.indexOf(symbol) })) });
  // A book has the symbols of the file that it was made from.
  for (const cell of board.cells.filter((cell) => cell.textContent.length === 1 && !cell.children.length)) {
    cell.textContent = symbols[Board.SYMBOLS.indexOf(cell.textContent) - 1];
  }
}
