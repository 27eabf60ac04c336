// The entry point. Starts the features that the current page needs.
import { startApprovals } from "./approvals.js";
import { startAttention } from "./attention.js";
import { startChat } from "./chat.js";
import { startClocks } from "./clock.js";
import { startCode } from "./code.js";
import { startControls } from "./controls.js";
import { startSigning } from "./credentials.js";
import { startDrawer } from "./drawer.js";
import { startLive } from "./live.js";
import { startLoading } from "./loading.js";
import { guardLeaving, startNavigation } from "./navigation.js";
import { showOutbox } from "./outbox-view.js";
import { startPairing } from "./pairing.js";
import { startPicker } from "./picker.js";
import { startSchedule } from "./schedule.js";
import { showFound, startSearch } from "./search.js";
import { startSetup } from "./setup.js";
import { startSheet } from "./sheet.js";
import { startShortcuts } from "./shortcuts.js";
import { startTasks } from "./tasks.js";
import { startTitle } from "./title.js";

const starters = {
  "body": [startControls, startSigning, startTasks, startClocks],
  "main[data-live]": [startLoading, startApprovals, startCode, startShortcuts, startNavigation],
  "main[data-live] > .bar": [startTitle],
  "#search": [startSearch],
  "[data-found]": [showFound],
  "#pairing": [startPairing],
  "#sidebar": [startDrawer],
  "#picker": [startPicker],
  "#sheet": [startSheet],
  "#schedule": [startSchedule],
  "main:not(:has(#composer)) #outbox": [() => showOutbox()],
  "[data-setup]": [startSetup],
  // `startAttention` must read the URL before `startChat` cleans it up.
  "#composer": [startAttention, startChat],
  "[data-live]": [startLive],
};

for (const [selector, starts] of Object.entries(starters)) {
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement) { for (const start of starts) start(element); }
}

// Last, so that it sees which links and forms the others have left to the browser.
guardLeaving();

// These are fetched only by the pages that need them.
const features = {
  "[data-terminal]": () => import("./terminal.js"),
  "[data-alerts]": () => import("./alerts.js"),
  "[data-welcome]": () => import("./welcome.js"),
  "#review": () => import("./review.js"),
  "#new-task": () => import("./home.js"),
  "textarea[data-language]": () => import("./editor.js"),
  "#preview": () => import("./preview.js"),
  "[data-host]": () => import("./host.js"),
};

for (const [selector, load] of Object.entries(features)) {
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement) load().then((feature) => feature.start(element));
}
