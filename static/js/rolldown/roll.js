// The roll screen offers pacing and pushing only for the sources that are in the pool.

function showEfforts() {
  for (const effort of document.querySelectorAll("[data-effort]")) {
    effort.hidden = !effort.closest("form").querySelector(`input[value="${effort.dataset.effort}"]:checked`);
  }
}

document.addEventListener("change", showEfforts);
document.addEventListener("htmx:finally:request", showEfforts);
showEfforts();
