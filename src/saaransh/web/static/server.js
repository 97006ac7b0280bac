// Calls to the server. A failure throws an Error whose message can be shown as it is.

const UNREACHABLE = "The server cannot be reached. Check that “saaransh serve” is still running.";
const STOPPED = "The server stopped before it was done. Start “saaransh serve”, and try again.";

/** The page has no command line, so it points to its own controls. */
export const forThePage = (cause) =>
  cause
    .replace(/, or [^.]*--encoding[^.]*/, "")
    .replace(/ with --\w+-column/g, " under Columns")
    .replace("give --date-order dmy or mdy", "say which under Columns")
    .replace("--lang", "the language");

/** Throws `cause` in place of the browser's own words, unless we gave the request up. */
const orElse = (cause) => (error) => {
  throw error.name === "AbortError" ? error : new Error(cause);
};

export async function request(path, init) {
  const response = await fetch(path, init).catch(orElse(UNREACHABLE));
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  const error = new Error(forThePage(detail ?? `The server answered with status ${response.status}.`));
  throw Object.assign(error, { status: response.status });
}

export async function post(name, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await request(`api/${name}`, { method: "POST", headers, body: JSON.stringify(body), signal });
  return response.json().catch(orElse(STOPPED));
}

/** Sends a file, and gives the reply's line that `isResult`. Those before it go to `onProgress`. */
export async function upload(name, file, fields, { signal, isResult = () => true, onProgress }) {
  // Read first, or a file that has changed would fail as if the network had.
  const changed = `${file.name} has been changed, moved or locked since it was chosen. Open it again.`;
  const body = new FormData();
  body.append("file", new Blob([await file.arrayBuffer().catch(orElse(changed))]), file.name);
  for (const [field, values] of Object.entries(fields)) {
    for (const value of [values].flat()) if (value) body.append(field, value);
  }
  for await (const event of lines(await request(`api/${name}`, { method: "POST", body, signal }))) {
    signal.throwIfAborted();
    if (event.detail) throw new Error(forThePage(event.detail));
    if (isResult(event)) return event;
    onProgress(event);
  }
  throw new Error(STOPPED);
}

/** Each value of a reply in JSON or JSON Lines, as it arrives. */
async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read; !(read = await reader.read().catch(orElse(STOPPED))).done; ) {
    const parts = read.value.split("\n");
    parts[0] = unfinished + parts[0];
    unfinished = parts.pop();
    yield* parts.map((part) => JSON.parse(part));
  }
  if (unfinished && response.headers.get("Content-Type") === "application/json") yield JSON.parse(unfinished);
}

/** Work of one kind, of which only the latest is wanted. The server stops what is given up. */
export class Latest {
  #controller = new AbortController();

  get signal() {
    return this.#controller.signal;
  }

  /** Gives up what is under way, and gives the signal for what comes next. */
  renew() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.signal;
  }
}

/** Runs `task` one call at a time. Calls made meanwhile become one more, with the newest input. */
export function oneAtATime(task) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await task();
      }
    } finally {
      running = false;
    }
  };
}
