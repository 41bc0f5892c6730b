const find = selector => document.querySelector(selector);
const [cover, bar, status, onward] = ["#cover", "progress", "#status", "#onward"].map(find);

// A Notice is why the game is not running: a sentence for the visitor, the label
// and the query of a link that goes on, and details for whoever made the game.
class Notice {
  constructor(sentence, details = "", label = "Try again", query = location.search) {
    Object.assign(this, { sentence, details: String(details).trim(), label, query });
  }

  show() {
    status.textContent = this.sentence;
    find("pre").textContent = this.details;
    find("details").hidden = !this.details;
    Object.assign(onward, { textContent: this.label, href: location.pathname + this.query, hidden: false });
    bar.hidden = true;
    cover.hidden = false;
  }
}

const missing = details => new Notice("A part of the game is missing from this site.", details);
const damaged = details => new Notice("The download was cut short or is damaged.", details);

// request prefers the compressed program. A plain one serves a page that was put together by hand.
async function request() {
  const get = name => fetch(name, { cache: "no-cache" }).catch(error => {
    throw new Notice("The game could not be downloaded. Check your connection.", error);
  });
  const compressed = await get("game.wasm.gz");
  const response = compressed.ok ? compressed : await get("game.wasm");
  if (!response.ok) throw missing(`game.wasm.gz: ${compressed.status} ${compressed.statusText}`);
  return response;
}

// download goes by the first byte, since some hosts have the browser unpack a .gz file and others do not.
async function download(response) {
  const reader = response.body.getReader(), chunks = [];
  const packed = () => chunks[0]?.[0] === 0x1f;
  for (let received = 0, next; !(next = await reader.read()).done;) {
    chunks.push(next.value);
    received += next.value.length;
    bar.value = received / (packed() ? bar.dataset.gzip : bar.dataset.wasm);
  }
  const stream = new Blob(chunks).stream();
  return new Response(packed() ? stream.pipeThrough(new DecompressionStream("gzip")) : stream).arrayBuffer();
}

// run returns the program's exit status, and the last of its standard output and error.
async function run(go, instance) {
  const ending = { code: 0, 1: "", 2: "" }, decoder = new TextDecoder(), write = fs.writeSync;
  go.exit = code => ending.code = code;
  fs.writeSync = (fd, bytes) => {
    ending[fd] = (ending[fd] + decoder.decode(bytes)).slice(-20000);
    return write(fd, bytes);
  };
  await go.run(instance);
  // The listeners and timers that the program leaves behind throw from now on, to no effect.
  addEventListener("error", event => event.preventDefault());
  return ending;
}

// explain knows the exit statuses of package hosts. Go gives 2 for a panic too.
function explain({ code, 1: output, 2: errors }) {
  if (code === 0 && new URLSearchParams(location.search).has("version")) {
    return new Notice(`This is ${output.trim()}.`, "", "Play", "");
  }
  if (code === 0) return new Notice("The game has ended.", "", "Play again");
  if (code === 2 && location.search && !/^goroutine \d/m.test(errors)) {
    return new Notice("This link has a setting that the game cannot use.", errors, "Play without it", "");
  }
  if (code === 3) return new Notice("This game needs WebGL 2. Turn it on in your browser's settings, or use another browser.", errors);
  return new Notice("The game has stopped because of an error.", errors, "Start again");
}

async function play() {
  if (location.protocol === "file:") return new Notice("This folder must come from a web server, and not from a file.");
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) return new Notice("This game needs a newer browser.");
  if (!globalThis.Go) return missing("wasm_exec.js did not load");
  status.textContent = "Loading…";
  const go = new Go(), response = await request();
  const program = await download(response).then(WebAssembly.compile).catch(error => { throw damaged(error); });
  const instance = await WebAssembly.instantiate(program, go.importObject);
  status.textContent = "";
  cover.hidden = true;
  return explain(await run(go, instance));
}

play().catch(error => error instanceof Notice ? error : new Notice("The game could not start.", error)).then(notice => notice.show());
