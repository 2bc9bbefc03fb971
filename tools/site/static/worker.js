// Loads Pyodide, numpy and the course's checks. The build puts RUNTIME and NUMPY above this line.
const MOST_PRINTED = 10_000; // letters for each check
let printed = 0;
const notLoaded = () => postMessage({ broken: "load" });

function write(bytes) {
  if (printed <= MOST_PRINTED) {
    const text = new TextDecoder().decode(bytes).slice(0, MOST_PRINTED + 1 - printed);
    printed += text.length;
    postMessage({ printed: printed > MOST_PRINTED ? `${text}\n… The rest is left out.` : text });
  }
  return bytes.length;
}

async function bytesOf(address) {
  const reply = await fetch(address, { cache: "no-cache" }); // a new build may have changed it
  if (!reply.ok) throw new Error(`${address}: ${reply.statusText}`);
  return reply.arrayBuffer();
}

async function startPyodide() {
  // If its WebAssembly fails to load, Pyodide only logs that, and then waits for ever.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(notLoaded);
  const [{ loadPyodide }, module] = await Promise.all(["pyodide.js", "pyodide.asm.js"].map((name) => import(RUNTIME + name)));
  return loadPyodide({ indexURL: new URL(RUNTIME, location).href, createPyodideModule: module.default });
}

const loading = Promise.all([startPyodide(), bytesOf(NUMPY), bytesOf("course.zip")]).then(([pyodide, numpy, course]) => {
  pyodide.unpackArchive(numpy, "wheel");
  pyodide.unpackArchive(course, "zip");
  pyodide.setStdout({ write, isatty: true });
  pyodide.setStderr({ write, isatty: true });
  pyodide.setStdin({ error: true });
  return pyodide.pyimport("in_browser").check_answer;
});
loading.then(() => postMessage({}), notLoaded);

onmessage = async ({ data }) => {
  const checkAnswer = await loading.catch(() => null);
  if (!checkAnswer) return;
  printed = 0;
  postMessage({ started: true });
  try {
    postMessage({ outcome: checkAnswer(data) });
  } catch {
    postMessage({ broken: "run" });
  }
};
