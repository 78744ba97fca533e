// Moving dice between groups by tap or keyboard. Each die carries a field that names its spot;
// the form's preview, on the server, says what the grouping comes to.

const STEPS = { ArrowUp: -1, ArrowDown: 1 };

const diceIn = (element) => [...element.querySelectorAll("[data-face]")];
const total = (spot) => diceIn(spot).reduce((sum, die) => sum + Number(die.dataset.face), 0);

// Every possible group is on the page. Only the first empty one is on show.
function tidy() {
  let room = true;
  for (const spot of document.querySelectorAll("[data-spot]")) {
    const sum = total(spot);
    spot.querySelector("[data-total]")?.replaceChildren(sum);
    spot.dataset.state = !sum ? "empty" : sum >= spot.dataset.need ? "met" : "short";
    if (!spot.dataset.spot.startsWith("group")) continue;
    spot.hidden = !sum && !room;
    room &&= sum > 0;
  }
}

function move(dice, spot) {
  for (const die of dice) {
    spot.querySelector(".dice").append(die);
    die.querySelector("input").value = spot.dataset.spot;
    die.ariaPressed = "false";
  }
  tidy();
  const form = spot.closest("form");
  form.querySelector("[data-moved]").textContent = spot.querySelector("button").textContent.replace("Move to", "Now in");
  form.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const spot = target.closest("[data-spot]");
  if (!spot) return;
  const die = target.closest("[data-face]");
  const held = diceIn(spot.parentElement).filter((each) => each.ariaPressed === "true");
  if (die) die.ariaPressed = String(!held.includes(die));
  else if (held.length) move(held, spot);
});

document.addEventListener("keydown", (event) => {
  const die = event.target.closest("[data-face]");
  if (!die || !(event.key in STEPS)) return;
  event.preventDefault();
  const spots = [...document.querySelectorAll("[data-spot]:not([hidden])")];
  const here = spots.indexOf(die.closest("[data-spot]"));
  move([die], spots.at((here + STEPS[event.key]) % spots.length));
  die.focus();
});

document.addEventListener("htmx:finally:request", tidy);
tidy();
