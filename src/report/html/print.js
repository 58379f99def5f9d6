"use strict";
// Paper cannot be unfolded, so what is folded opens for printing, and closes after it. The lists of
// every case would fill many sheets, so they stay as the reader left them.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open], .cases *)")];
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});
