// Starts what the page at hand needs.
import { startChat } from "./chat.js";
import { startControls } from "./controls.js";
import { startDrawer } from "./drawer.js";
import { startLive } from "./live.js";
import { startLoading } from "./loading.js";
import { startPairing } from "./pairing.js";
import { startPicker } from "./picker.js";
import { showFound, startSearch } from "./search.js";
import { startSetup } from "./setup.js";

const starters = {
  "body": startControls,
  "main": startLoading,
  "#search": startSearch,
  "[data-found]": showFound,
  "#pairing": startPairing,
  "#sidebar": startDrawer,
  "#picker": startPicker,
  "[data-setup]": startSetup,
  "#composer": startChat,
  "[data-live]": startLive,
};

for (const [selector, start] of Object.entries(starters)) {
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement) start(element);
}
