"use strict";
for (const button of document.querySelectorAll(".worst .copy")) {
  button.onclick = async () => {
    const puzzle = button.closest(".worst").querySelector("code");
    try {
      await navigator.clipboard.writeText(puzzle.textContent);
      button.textContent = "Copied";
    } catch {
      // The browser has refused, so the reader is left one key to press.
      getSelection().selectAllChildren(puzzle);
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  };
}
