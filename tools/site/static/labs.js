// A lab on the site: the browser's own controls, and frames that were drawn when the site was built.
const NEAR = "1000px"; // from this far off the screen, a lab loads its frames
const LOST = "This chart could not be loaded. Trying again… If that does not help, reload the page.";
const narrow = matchMedia("(max-width: 40em)"); // as in site.css

async function fetchPiece(address, priority) {
  const reply = await fetch(address, { priority, signal: AbortSignal.timeout(20_000) });
  if (!reply.ok) throw new Error(reply.statusText);
  return new Response(reply.body.pipeThrough(new DecompressionStream("gzip"))).json();
}

// The pieces of one lab. `changed` is called whenever one has come, or has failed to.
function makePieces(address, count, changed) {
  const held = [];
  const failed = new Set();
  const busy = new Set(); // on its way, or resting after a failure
  let pause = 500;

  async function load(k, priority) {
    busy.add(k);
    try {
      held[k] = await fetchPiece(`${address}-${k}.bin`, priority);
      pause = 500;
    } catch {
      failed.add(k);
      changed();
      await new Promise((done) => setTimeout(done, (pause = Math.min(2 * pause, 8000))));
    }
    busy.delete(k);
    changed();
  }

  // Load this piece at once. Then load the others, nearest first and two at a time.
  function want(now) {
    if (!held[now]) return busy.has(now) || load(now, "high");
    const rank = (k) => Math.abs(k - now) + count * failed.has(k);
    const missing = [...Array(count).keys()].filter((k) => !held[k] && !busy.has(k));
    for (const k of missing.sort((a, b) => rank(a) - rank(b))) if (busy.size < 2) load(k, "low");
  }

  return { held, failed, want };
}

// The place of the number that is closest to the one asked for, or −1 if there are no numbers.
function nearest(texts, asked) {
  const number = (text) => parseFloat(text?.replaceAll(",", ""));
  const distances = texts.map((text) => Math.abs(number(text) - number(asked)));
  return distances.indexOf(Math.min(...distances));
}

function startLab(root) {
  const setup = JSON.parse(root.dataset.setup);
  const controls = [...root.querySelectorAll("input, select")];
  const texts = controls.map((control) => JSON.parse(control.dataset.texts));
  const screen = makeScreen(root.children[1], setup.shape, setup.sentence);
  const showPanes = copyPanes(root);
  const settings = texts.reduce((product, each) => product * each.length, 1);
  const pieces = makePieces(setup.pieces, Math.ceil(settings / setup.size), update);
  let shown, near, writing;

  function update() {
    const place = controls.reduce((sum, control, k) => sum * texts[k].length + Number(control.value), 0);
    const now = Math.floor(place / setup.size);
    const piece = pieces.held[now];
    if (near) pieces.want(now);
    if (!piece) return pieces.failed.has(now) ? screen.setState("failed", LOST) : screen.setState("waiting", "Loading…");
    screen.setState("ready", "");
    if (!shown) screen.setBackground(piece.background);
    if (shown === piece.frames[place % setup.size]) return;
    screen.show((shown = piece.frames[place % setup.size]));
    showPanes();
  }

  function moved() {
    controls.forEach((control, k) => {
      if (control.type !== "range") return;
      control.setAttribute("aria-valuetext", texts[k][control.value]);
      control.nextElementSibling.textContent = texts[k][control.value];
    });
    update();
  }

  // The address holds the texts and not the places, so a link outlives a change of the scale.
  function writeAddress() {
    const address = new URL(location);
    controls.forEach((control, k) => address.searchParams.set(control.name, texts[k][control.value]));
    address.hash = root.id;
    history.replaceState(null, "", address);
  }

  controls.forEach((control, k) => {
    const asked = new URLSearchParams(location.search).get(control.name);
    const place = texts[k].includes(asked) ? texts[k].indexOf(asked) : nearest(texts[k], asked);
    if (place >= 0) control.value = place;
  });
  root.addEventListener("input", () => {
    near = true;
    moved();
    clearTimeout(writing);
    writing = setTimeout(writeAddress, 100); // browsers limit how often the address may change
  });
  near = location.hash === `#${root.id}`; // the observer below takes a frame to say so
  moved();
  const watch = (entries) => ((near = entries.at(-1).isIntersecting), update());
  new IntersectionObserver(watch, { rootMargin: NEAR }).observe(root);
}

// A phone shows the panels one under another. Each pane is a window on its own copy of the chart.
function copyPanes(root) {
  const chart = root.querySelector(".course-chart");
  const picture = root.querySelector(".course-picture");
  const panes = picture.querySelector(".course-panes").cloneNode(true);
  panes.style.cssText = picture.style.cssText;
  panes.querySelectorAll("img").forEach((image) => image.remove());
  chart.after(panes);

  function copy() {
    panes.setAttribute("aria-label", chart.getAttribute("aria-label") ?? "A chart");
    for (const pane of narrow.matches ? panes.children : []) {
      const [still, moving] = [...chart.children].map((layer) => layer.cloneNode(true));
      if (pane.firstChild?.src !== still.src || still.hidden) pane.replaceChildren(still, moving);
      else pane.lastChild.replaceWith(moving);
    }
  }
  narrow.addEventListener("change", copy);
  return copy;
}

document.querySelectorAll(".course-lab").forEach(startLab);
