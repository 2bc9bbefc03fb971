// An exercise: its editor, and the buttons under it.
const INDENT = "    ";
const editors = new Map(); // by exercise, in the order of the page

// Unlike setting the value, this can be undone with Ctrl+Z.
const type = (text) => document.execCommand("insertText", false, text);
const lineStart = ({ value, selectionStart }) => value.slice(0, selectionStart).lastIndexOf("\n") + 1;

function newLine(editor) {
  const line = editor.value.slice(lineStart(editor), editor.selectionStart);
  type(`\n${line.match(/^[ \t]*/)[0]}${/:\s*$/.test(line) ? INDENT : ""}`);
}

function shiftLines(editor, right) {
  const [start, wasRange] = [lineStart(editor), editor.selectionStart < editor.selectionEnd];
  const end = `${editor.value}\n`.indexOf("\n", editor.selectionEnd - wasRange);
  const lines = editor.value.slice(start, end);
  const shifted = right ? lines.replace(/^/gm, INDENT) : lines.replace(/^ {1,4}/gm, "");
  editor.setSelectionRange(start, end);
  type(shifted);
  if (wasRange) editor.setSelectionRange(start, start + shifted.length);
}

// The answers above this one whose functions it calls, itself or through others.
function earlierAnswers(name) {
  const above = [...editors].slice(0, [...editors.keys()].indexOf(name));
  const used = [[name, editors.get(name).value]];
  for (const [other, { value }] of above.reverse()) {
    const defined = [other, ...(value.match(/(?<=^def )\w+/gm) ?? [])];
    const calls = (code) => (each) => new RegExp(`\\b${each}\\(`).test(code) && !code.includes(`def ${each}(`);
    if (used.some(([, code]) => defined.some(calls(code)))) used.unshift([other, value]);
  }
  return Object.fromEntries(used.slice(0, -1));
}

function startExercise(root) {
  const name = root.dataset.exercise;
  const editor = root.querySelector("textarea");
  const [checkButton, stopButton, resetButton] = root.querySelectorAll("button");
  const [warning, printed, outcome] = ["unsaved", "printed", "outcome"].map((part) => root.querySelector(`.course-${part}`));
  const fit = () => (editor.rows = Math.max(5, editor.value.split("\n").length + 1));
  const say = (words) => outcome.replaceChildren(Object.assign(document.createElement("p"), { textContent: words }));
  let checked; // the code that was last checked, and its status
  let turns = 0;
  editors.set(name, editor);

  function save() {
    const changed = editor.value !== checked.code;
    outcome.classList.toggle("course-stale", changed && stopButton.hidden);
    warning.textContent = saveAnswer(name, editor.value, changed ? "not checked" : checked.status);
  }

  function restore() {
    const { code, status } = (checked = loadAnswer(name));
    editor.value = code ?? editor.defaultValue;
    if (status === "right") say("✓ You have solved this one.");
    else outcome.replaceChildren();
    fit();
  }

  function listen(news) {
    if (news.loading) say("Starting Python. The first time, this loads about 20 MB…");
    if (news.started) say("Running…");
    if (news.printed) printed.append(news.printed);
  }

  async function check() {
    const code = editor.value;
    const turn = ++turns;
    printed.replaceChildren();
    outcome.classList.remove("course-stale");
    stopButton.hidden = false;
    try {
      const result = await python.check({ name, code, given: root.dataset.given, earlier: earlierAnswers(name) }, listen);
      outcome.innerHTML = result.html; // Python has escaped what the student wrote
      checked = { code, status: result.status };
    } catch (error) {
      if (turn !== turns) return; // a newer check has taken over
      say(error.message);
    }
    if (document.activeElement === stopButton) checkButton.focus();
    stopButton.hidden = true;
    if (checked.code === code) save();
  }

  editor.oninput = () => {
    fit();
    save();
    python.start(); // it is then ready by the time that the answer is
  };
  editor.onkeydown = (event) => {
    const control = (event.ctrlKey || event.metaKey) && !event.altKey; // AltGr types a bracket
    if (event.isComposing) return;
    if (event.key === "Enter" && (event.shiftKey || control)) check();
    else if (event.key === "Enter") newLine(editor);
    else if (control && "[]".includes(event.key)) shiftLines(editor, event.key === "]");
    else return;
    event.preventDefault();
  };
  checkButton.onclick = check;
  stopButton.onclick = () => python.stop("Stopped. Your answer is kept.");
  resetButton.onclick = () => {
    if (editor.value === editor.defaultValue || !confirm("Delete your answer, and start again?")) return;
    editor.select();
    editor.focus();
    type(editor.defaultValue);
  };
  addEventListener("storage", ({ key }) => key === keyOf(name) && restore()); // from another tab
  restore();
}

document.querySelectorAll(".course-exercise").forEach(startExercise);
