// Follows llk's state, and passes on what the person does.

import { showButtons } from "./buttons.js";
import { find, write } from "./dom.js";
import { changes, closeEditor, currentJob, markBoard } from "./editor.js";
import { act, nextState } from "./link.js";
import { attempt, notify } from "./notice.js";
import { pixelAt, screen, showReading, showStill, shownStill } from "./stage.js";
import { showActivity, showProgress } from "./status.js";
import { say, switchLanguage, translate } from "./words.js";

/** @import {Activity, State} from "./link.js" */

const RETRY_MS = 1000;
const overlay = find("#overlay", HTMLInputElement);

/** @type {State | null} */
let state = null;
let isLost = false;

/** @returns {Activity} */
function activity() {
  const ownPhase = isLost ? "lost" : currentJob();
  return state && !ownPhase ? state.activity : { phase: ownPhase ?? "starting", cause: null, detail: null };
}

function render() {
  const { phase } = activity();
  const [isOver, isEditing] = [phase === "lost" || phase === "ended", currentJob() !== null];
  const takesClicks = phase === "waiting" || phase === "paused";
  showActivity(activity(), state?.board?.number ?? 1);
  if (state) showProgress(state);
  if (!isEditing) showReading(overlay.checked ? (state?.reading ?? null) : null);
  write("#pause", say(state?.activity.phase === "paused" ? "resume" : "pause"));
  screen.dataset.mode = isOver ? "stale" : isEditing ? "box" : takesClicks ? "click" : "watch";
  screen.ariaLabel = say("screen");
  find("#click-modes", HTMLElement).hidden = !takesClicks;
  for (const control of document.querySelectorAll(".live")) control.toggleAttribute("disabled", isOver);
}

/** @param {State} next */
function accept(next) {
  if (next.activity.cause !== state?.activity.cause) {
    const usual = next.activity.cause === "dead-end" ? "dead-end" : "teach";
    find(`[name="click"][value="${usual}"]`, HTMLInputElement).checked = true;
  }
  if (next.activity.phase === "ended") closeEditor();
  if (next.still && !currentJob()) showStill(next.still);
  if (next.buttons) showButtons(next.buttons);
  state = next;
}

/** Waits on llk and not on a timer, which a hidden tab would slow until llk thought it closed. */
async function follow() {
  while (state?.activity.phase !== "ended") {
    const has = { revision: state?.revision ?? 0, buttons: state?.buttonsRevision ?? 0, still: shownStill()?.id ?? 0 };
    const next = await nextState({ ...has, wantsStill: !document.hidden && !currentJob() }).catch(() => null);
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
  const mode = find('[name="click"]:checked', HTMLInputElement).value;
  if (mode === "once") {
    await act("tap", { still: still.id, at });
    notify(say("tapped"));
  } else {
    const taught = await act("teach", { still: still.id, at, deadEnd: mode === "dead-end" });
    notify(say(taught.onBoard ? "taughtTile" : "taught", taught), taught.onBoard ? "bad" : "good");
  }
}

screen.onclick = (event) => {
  // The second click of a double click would land on whatever comes next.
  if (screen.dataset.mode === "click" && event.detail <= 1) attempt(() => clickScreen(event));
};
find("#pause", HTMLButtonElement).onclick = () =>
  attempt(() => act(state?.activity.phase === "paused" ? "resume" : "pause"));
find("#stop", HTMLButtonElement).onclick = () => attempt(() => act("stop"));
find("#mark-board", HTMLButtonElement).onclick = markBoard;
find("#language", HTMLButtonElement).onclick = () => {
  switchLanguage();
  notify("");
  render();
};
overlay.onchange = render;
changes.addEventListener("change", render);

translate(document);
render();
await follow();
