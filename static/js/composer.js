// The box for talk and dice. It never loses what was typed, nor who it was meant for.

import { on } from "./commands.js";

const LOOKS_LIKE_DICE = /^[\s(]*(\d+\s*[-+*]\s*)*\d*d(\d+|%|f\b)(?![\ds])/i;

const form = document.querySelector("#composer");
const storageKey = `composer ${location.pathname}`;
let awaitingOwnLine = false;

function remember() {
  const { text, to } = form.elements;
  sessionStorage[storageKey] = JSON.stringify({ text: text.value, to: to.value, name: to.selectedOptions[0].text });
}

const remembered = () => JSON.parse(sessionStorage[storageKey] ?? '{"text": "", "to": "all"}');

// If the addressee leaves, the list must not fall back to Everyone: the server refuses instead.
function keepAddressee() {
  const { to, name } = remembered();
  const list = form.elements.to;
  if (![...list.options].some((option) => option.value === to)) list.add(new Option(name, to));
  list.value = to;
}

// Whoever sends something expects to see it, whatever the log was showing.
function showInLog(rolled) {
  const query = new URL(document.querySelector("#panel-log").getAttribute("hx-get"), location).searchParams;
  const hidden = query.has("before") || ![null, "", rolled ? "rolls" : "chat"].includes(query.get("show"));
  if (hidden) document.querySelector(".log-filters a").click();
  awaitingOwnLine = true;
}

on("htmx:finally:request", (ctx) => {
  if (!awaitingOwnLine || !ctx.sourceElement.closest("#panel-log")) return;
  awaitingOwnLine = false;
  document.querySelector(".log .line")?.scrollIntoView({ block: "nearest" });
});

if (form) {
  const box = form.elements.text;
  const sendsTyped = (ctx) => ctx.sourceElement === form && !ctx.request.submitter?.name;

  box.value ||= remembered().text;
  keepAddressee();
  form.addEventListener("input", remember);
  new MutationObserver(keepAddressee).observe(form.elements.to, { childList: true });

  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (!box.value.trim()) event.preventDefault();
    if (!LOOKS_LIKE_DICE.test(box.value)) return;
    event.preventDefault();
    form.requestSubmit(form.querySelector("#composer-roll"));
  });

  // Emptied at once, so that the next message can begin; given back if this one fails.
  on("htmx:config:request", (ctx) => {
    if (sendsTyped(ctx)) box.value = "";
  });
  on("htmx:finally:request", (ctx) => {
    if (ctx.sourceElement !== form) return;
    const sent = ctx.request.body.get("text");
    if (ctx.response?.status === 204) showInLog(ctx.request.submitter?.hasAttribute("formaction") || sent.startsWith("/"));
    else if (sendsTyped(ctx)) box.value = `${sent} ${box.value}`.trim();
    remember();
  });
}
