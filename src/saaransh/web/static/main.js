import { offerMethods, setUpControls } from "./controls.js";
import { showProblem } from "./dom.js";
import { refresh } from "./results.js";
import { request } from "./server.js";
import { setUpSources } from "./sources.js";

async function start() {
  const response = await request("api/settings").catch((error) => showProblem(error.message, start));
  if (!response) return;
  const settings = await response.json();
  setUpControls(settings, refresh);
  setUpSources(settings);
  // The server takes a while to find out whether its neural methods work.
  offerMethods((await (await request("api/methods")).json()).methods);
}

start();
