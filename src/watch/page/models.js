// The offer to download the text models.

import { find, write } from "./dom.js";
import { act } from "./link.js";
import { attempt } from "./notice.js";
import { sentence } from "./words.js";

/** @import {Offer} from "./link.js" */

const card = find("#models", HTMLElement);
const bar = find("progress", HTMLProgressElement, card);

/** @param {Offer | null} offer */
export function showOffer(offer) {
  card.hidden = !offer;
  if (!offer) return;
  card.dataset.tone = offer.stage === "failed" ? "bad" : "good";
  write("#models p", sentence(offer.text));
  bar.hidden = offer.stage !== "fetching";
  bar.value = offer.share ?? 0;
  find("fieldset", HTMLElement, card).hidden = offer.stage === "fetching" || offer.stage === "done";
}

find("#fetch-models", HTMLButtonElement).onclick = () => attempt(() => act("fetch-models"));
find("#decline-models", HTMLButtonElement).onclick = () => attempt(() => act("decline-models"));
