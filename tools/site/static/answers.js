// What the browser keeps: under each exercise's name, {version, code, status}.
const VERSION = 1;
const keyOf = (name) => `what-to-try-next/${name}`;
const NOT_SAVED = "This browser does not let the page save your answer. Copy it before you leave.";
const NEWER = "A newer version of the course saved an answer here, so this one is not saved. Reload the page.";
const unsaved = {}; // what the browser refused to keep

function loadAnswer(name) {
  try {
    return unsaved[name] ?? JSON.parse(localStorage.getItem(keyOf(name))) ?? {};
  } catch {
    return {}; // storage is turned off
  }
}

// Returns why the answer could not be saved, or "".
function saveAnswer(name, code, status) {
  if (loadAnswer(name).version > VERSION) return NEWER;
  unsaved[name] = { version: VERSION, code, status };
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(unsaved[name]));
    delete unsaved[name];
    return "";
  } catch {
    return NOT_SAVED;
  } finally {
    showProgress();
  }
}

function showProgress() {
  for (const link of document.querySelectorAll(".toctree-l1 > a")) {
    const names = EXERCISES[link.pathname.match(/(\w+)(\.html)?$/)?.[1]] ?? [];
    const right = names.filter((name) => loadAnswer(name).status === "right").length;
    link.dataset.progress = right ? `${right} of ${names.length}${right === names.length ? " ✓" : ""}` : "";
  }
}

function downloadAnswers() {
  const parts = [`# My answers to What to Try Next (format ${VERSION})\nimport numpy as np`];
  for (const [lesson, names] of Object.entries(EXERCISES))
    for (const name of names) {
      const { code = "", status = "not tried yet" } = loadAnswer(name);
      parts.push(`# %% ${lesson}, ${name}: ${status}\n${code}`.trimEnd());
    }
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([`${parts.join("\n\n")}\n`], { type: "text/x-python" }));
  link.download = "my-answers.py";
  link.click();
}

function deleteAnswers() {
  if (!confirm("Delete all your answers from this browser? That cannot be undone.")) return;
  for (const key of Object.keys(localStorage)) if (key.startsWith(keyOf(""))) localStorage.removeItem(key);
  showProgress();
}

document.querySelectorAll(".course-download").forEach((button) => (button.onclick = downloadAnswers));
document.querySelectorAll(".course-delete").forEach((button) => (button.onclick = deleteAnswers));
addEventListener("storage", showProgress);
showProgress();
