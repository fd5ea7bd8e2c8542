// Follows llk's state, and passes on what the person does.

import { buttonsRevision, showButtons } from "./buttons.js";
import { find, write } from "./dom.js";
import { changes, closeEditor, editing, markBoard } from "./editor.js";
import { showHistory, translateHistory } from "./history.js";
import { act, actAtOnce, nextState } from "./link.js";
import { showOffer } from "./models.js";
import { attempt, clearNotice, notify } from "./notice.js";
import { pixelAt, screen, showControls, showReading, showStill, shownStill } from "./stage.js";
import { showActivity, showProgress } from "./status.js";
import { label, say, switchLanguage, translate } from "./words.js";

/** @import {Activity, State} from "./link.js" */

const RETRY_MS = 1000;
const LOST = { phase: "lost", headline: label("page-lost"), why: label("page-lost-why") };
const CONNECTING = { phase: "looking", headline: label("page-looking"), why: label("page-looking-why") };
const overlay = find("#overlay", HTMLInputElement);

/** @type {State | null} */
let state = null;
let isLost = false;
/** Whether the latest wait was at a dead end. */
let wasDeadEnd = false;

/** @returns {Activity} */
function activity() {
  return isLost ? LOST : (editing() ?? state?.activity ?? CONNECTING);
}

function render() {
  const { phase, takesClicks } = activity();
  const isOver = phase === "lost" || phase === "ended";
  showActivity(activity());
  if (state) showProgress(state);
  showOffer(isOver ? null : (state?.models ?? null));
  if (!editing()) showOverlay(overlay.checked ? state : null);
  write("#pause", say(label(state?.isPaused ? "page-resume" : "page-pause")));
  screen.dataset.mode = isOver ? "stale" : editing() ? "box" : takesClicks ? "click" : "watch";
  find("#click-modes", HTMLElement).hidden = !takesClicks;
  find("#forget-grid", HTMLElement).hidden = !state?.hasGrid;
  for (const control of document.querySelectorAll(".live")) control.toggleAttribute("disabled", isOver);
}

/** @param {State | null} shown */
function showOverlay(shown) {
  showReading(shown?.reading ?? null);
  showControls(shown?.menu?.isShowing ? shown.menu.controls : []);
}

function clickMode() {
  return find('[name="click"]:checked', HTMLInputElement).value;
}

/**
 * What a click remembers follows the kind of wait. A person who wants nothing remembered keeps that choice.
 * @param {Activity} activity
 */
function suggestClickMode({ phase, cause }) {
  const isDeadEnd = cause === "dead-end";
  if (phase !== "asking" || isDeadEnd === wasDeadEnd) return;
  wasDeadEnd = isDeadEnd;
  if (clickMode() === "once") return;
  find(`[name="click"][value="${isDeadEnd ? "dead-end" : "teach"}"]`, HTMLInputElement).checked = true;
}

/** @param {State} next */
function accept(next) {
  suggestClickMode(next.activity);
  if (next.activity.phase === "ended") closeEditor();
  if (next.still && !editing()) showStill(next.still);
  if (next.buttons) showButtons(next.buttons);
  showHistory(next.history);
  state = next;
}

/** Waits on llk and not on a timer, which a hidden tab would slow until llk thought it closed. */
async function follow() {
  while (state?.activity.phase !== "ended") {
    const next = await nextState({
      revision: state?.revision ?? 0,
      buttons: buttonsRevision(),
      history: state?.history.revision ?? 0,
      still: shownStill()?.id ?? 0,
      wantsStill: !document.hidden && !editing(),
    }).catch(() => null);
    isLost = !next;
    if (next) accept(next);
    render();
    if (isLost) await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

/** @param {MouseEvent} event */
async function clickScreen(event) {
  const [still, at] = [shownStill(), pixelAt(event)];
  if (!still || at.some((pixel, axis) => pixel < 0 || pixel >= still.size[axis])) return;
  if (clickMode() === "once") {
    await act("tap", { still: still.id, at });
    notify(label("page-tapped"));
  } else {
    const { notice, isOnBoard } = await act("teach", { still: still.id, at, deadEnd: clickMode() === "dead-end" });
    notify(notice, isOnBoard ? "bad" : "good");
  }
}

async function forgetGrid() {
  await act("forget-grid");
  notify(label("page-grid-forgotten"));
}

screen.onclick = (event) => {
  // The second click of a double click would land on whatever comes next.
  if (screen.dataset.mode === "click" && event.detail <= 1) attempt(() => clickScreen(event));
};
find("#pause", HTMLButtonElement).onclick = () => attempt(() => actAtOnce(state?.isPaused ? "resume" : "pause"));
find("#stop", HTMLButtonElement).onclick = () => attempt(() => actAtOnce("stop"));
find("#mark-board", HTMLButtonElement).onclick = () => attempt(markBoard);
find("#forget-grid", HTMLButtonElement).onclick = () => attempt(forgetGrid);
find("#language", HTMLButtonElement).onclick = () => {
  switchLanguage();
  translateHistory();
  clearNotice();
  render();
};
overlay.onchange = render;
changes.addEventListener("change", render);

translate(document);
render();
await follow();
