// The address says which view is shown, and where in it: `#timeline/1/7`.

import { setUpConstants, showConstants } from "./constants.js";
import { byId } from "./dom.js";
import { setUpProblems } from "./problems.js";
import { setUpRun } from "./run.js";
import { setUpTimeline, showTimeline } from "./timeline.js";

const VIEWS = ["timeline", "constants", "problems", "run"];

/** @returns {void} */
function followAddress() {
  const [name, ...path] = location.hash.slice(1).split("/");
  const view = VIEWS.includes(name) ? name : "timeline";
  const hadFocus = document.activeElement?.closest(".view");
  for (const each of VIEWS) {
    byId(`${each}-view`).hidden = each !== view;
    byId(`to-${each}`).ariaCurrent = each === view ? "page" : null;
  }
  if (view === "timeline") showTimeline(path);
  if (view === "constants") showConstants(path);
  if (hadFocus && hadFocus.id !== `${view}-view`) byId(`to-${view}`).focus();
}

setUpTimeline();
setUpConstants();
setUpProblems();
setUpRun();
followAddress();
addEventListener("hashchange", followAddress);
