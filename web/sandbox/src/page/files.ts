// Files that are dropped on the page or chosen with its button.

import { find } from "./dom.ts";

export function onFiles(open: (files: File[]) => void): void {
  const input = find("#file", HTMLInputElement);
  find("#open", HTMLElement).addEventListener("click", () => { input.click(); });
  input.addEventListener("change", () => {
    if (input.files?.length) open([...input.files]);
    // So that the same file can be chosen again.
    input.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) document.body.classList.remove("dropping");
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    if (event.dataTransfer?.files.length) open([...event.dataTransfer.files]);
  });
}
