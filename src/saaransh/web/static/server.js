// Calls to the server. A failure throws an Error whose message can be shown as it is.

const UNREACHABLE = "The server cannot be reached. Check that “saaransh serve” is still running.";

export async function request(path, init) {
  const response = await fetch(path, init).catch((error) => {
    throw error.name === "AbortError" ? error : new Error(UNREACHABLE);
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  // The page has no command line, so it leaves out the way that needs one.
  const cause = detail?.replace(/, or [^.]*--encoding[^.]*/, "");
  const error = new Error(cause ?? `The server answered with status ${response.status}.`);
  throw Object.assign(error, { status: response.status });
}

export async function post(name, body) {
  const headers = { "Content-Type": "application/json" };
  return (await request(`api/${name}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

export function upload(name, fields, signal) {
  const body = new FormData();
  for (const [field, value] of Object.entries(fields)) if (value) body.append(field, value);
  return request(`api/${name}`, { method: "POST", body, signal });
}

/** Each value of a JSON Lines reply, as it arrives. */
export async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read; !(read = await reader.read()).done; ) {
    const parts = read.value.split("\n");
    parts[0] = unfinished + parts[0];
    unfinished = parts.pop();
    yield* parts.map((part) => JSON.parse(part));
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
