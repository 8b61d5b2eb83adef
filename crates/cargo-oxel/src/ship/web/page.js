// Loads a game behind a bar, starts it, and shows how it ended.

const manifest = JSON.parse(document.getElementById("manifest").textContent);
const [bar, notice] = ["progress", "main"].map((tag) => document.querySelector(tag));
const LEAVING_MAIN = new Error("`play` has left `main`, and the game runs on");

const files = new Map();
let lastError;
let isOver = false;

// The engine calls these.
globalThis.oxelPage = {
  file: (path) => files.get(path),
  paths: () => [...files.keys()].join("\n"),
  programName: () => manifest.name,
  noteError: (message) => (lastError = message),
  showCrash: (message) => show("The game has crashed.", message),
  showEnd: () => show("The game has ended.", ""),
  leaveMain() {
    throw LEAVING_MAIN;
  },
  offerReport(report, replay) {
    offer("Save a report for its author", "crash.txt", report);
    if (replay) {
      offer("Save a replay", "crash.replay", replay);
    }
  },
  // After a panic the game's memory is in doubt, so nothing calls it again.
  guard(call) {
    try {
      return isOver ? undefined : call();
    } catch (error) {
      oxelPage.showCrash(String(error));
    }
  },
};

function show(heading, details) {
  if (isOver) {
    return;
  }
  isOver = true;
  notice.querySelector("h2").textContent = heading;
  notice.querySelector("pre").textContent = details;
  notice.hidden = false;
  bar.hidden = true;
  if (details) {
    console.error(details);
  }
}

function offer(label, name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  notice.querySelector("nav").append(Object.assign(document.createElement("a"), { textContent: label, download: name, href }));
}

// The bar goes by the true sizes, as a host that compresses gives the packed one, or none.
async function download({ url, size }) {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`${url} cannot be loaded (${response.status}).`);
  }
  const [reader, chunks] = [response.body.getReader(), []];
  for (let chunk; !(chunk = await reader.read()).done; ) {
    chunks.push(chunk.value);
    bar.value = Math.min(bar.value + (0.95 * chunk.value.length) / (manifest.wasm.size + manifest.data.size), 0.95);
  }
  const bytes = new Uint8Array(await new Blob(chunks).arrayBuffer());
  if (bytes.length !== size) {
    throw new Error(`${url} has ${bytes.length} bytes, and should have ${size}.`);
  }
  return bytes;
}

async function load() {
  const [script, module, data] = await Promise.all([
    import(`./${manifest.script.url}`),
    download(manifest.wasm).then(WebAssembly.compile),
    download(manifest.data),
  ]);
  let start = 0;
  for (const [path, size] of manifest.files) {
    files.set(path, data.subarray(start, (start += size)));
  }
  return script.default({ module_or_path: module });
}

// A page from a cache may name files that a later version has replaced.
async function isOutdated() {
  const latest = await fetch(location.href, { cache: "reload" }).then((response) => response.text(), () => "");
  const own = document.getElementById("manifest").textContent;
  return latest.includes('id="manifest"') && !latest.includes(own);
}

try {
  if (location.protocol === "file:") {
    throw new Error("A browser runs it only from a web server, such as `cargo oxel ship web --serve`.");
  }
  const program = await load();
  bar.value = 1;
  bar.hidden = true;
  window.focus();
  if (program.main(0, 0) === 0) {
    oxelPage.showEnd();
  } else {
    show("The game cannot start.", lastError ?? "Its `main` has returned an error.");
  }
} catch (error) {
  if (error !== LEAVING_MAIN && !isOver) {
    if (bar.value < 1 && (await isOutdated())) {
      location.reload();
    } else {
      show("The game cannot start.", error.message);
    }
  }
}
