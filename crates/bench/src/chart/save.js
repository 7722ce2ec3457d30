"use strict";
for (const button of document.querySelectorAll("figure .save")) {
  button.onclick = () => {
    const svg = button.parentElement.querySelector("svg");
    const file = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
    const name = svg.ariaLabel.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "figure";
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: `${name}.svg` }).click();
  };
}
