import { offerMethods, setUpControls } from "./controls.js";
import { byId, showNotes, showProblem } from "./dom.js";
import { setUpFiles } from "./files.js";
import { refresh } from "./results.js";
import { request } from "./server.js";
import { setUpSources } from "./sources.js";
import { isTableOpen, refreshTable } from "./table.js";

const followOptions = () => (isTableOpen() ? refreshTable() : refresh());

async function start() {
  const response = await request("api/settings").catch((error) => showProblem(error.message, start));
  if (!response) return;
  const settings = await response.json();
  setUpControls(settings, followOptions);
  setUpFiles(settings);
  setUpSources(settings);
  // The server takes a while to find out whether its neural methods work.
  const working = await request("api/methods").then((reply) => reply.json()).catch(() => null);
  if (!working) return;
  const chosen = byId("method").value;
  offerMethods(working.methods, settings.default_method);
  if (byId("method").value === chosen) return;
  showNotes([`The method ${chosen} does not work on this server, so ${settings.default_method} is used.`]);
  followOptions();
}

start();
