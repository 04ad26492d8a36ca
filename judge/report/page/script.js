"use strict";

const onlyFailures = document.getElementById("failures");
const search = document.getElementById("search");
const dialog = document.querySelector("dialog");

function filter() {
  const wanted = search.value.trim().toLowerCase();
  document.body.classList.toggle("only-failures", onlyFailures.checked);
  for (const section of document.querySelectorAll("section")) {
    const rows = [...section.querySelectorAll("tbody")];
    for (const row of rows) {
      const name = `${row.dataset.problem} ${row.dataset.source}`.toLowerCase();
      row.hidden = (onlyFailures.checked && row.className === "ok") || !name.includes(wanted);
    }
    section.hidden = rows.every((row) => row.hidden);
  }
  document.getElementById("nothing").hidden = !!document.querySelector("section:not([hidden])");
}

// A button keeps what lies behind it in a template, which costs nothing until it is opened.
function showDetails(button) {
  dialog.querySelector("h2").textContent = button.closest("tbody").dataset.source;
  dialog.querySelector("div").replaceChildren(button.querySelector("template").content.cloneNode(true));
  dialog.showModal();
}

onlyFailures.addEventListener("change", filter);
search.addEventListener("input", filter);
document.addEventListener("click", (event) => {
  const button = event.target.closest("tbody button");
  if (button) showDetails(button);
  else if (event.target === dialog) dialog.close();
});
// A browser restores the fields when the page is loaded again.
addEventListener("pageshow", filter);
