// Gives each block for adjustments.toml a button that copies it.
for (const choice of document.querySelectorAll(".choice")) {
  const [block, button] = [choice.querySelector("pre"), document.createElement("button")];
  button.textContent = "Copy";
  button.addEventListener("click", async () => {
    getSelection().selectAllChildren(block);
    try {
      // The empty line parts it from a file that lacks its last newline.
      await navigator.clipboard.writeText(`\n${block.textContent}`);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected: copy it by key";
    }
  });
  choice.querySelector("h3").after(button);
}
