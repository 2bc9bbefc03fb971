// Keeps a lab's frames by setting, shows the one that the controls name, and asks for what it lacks.
const MAX_BYTES = 16e6;
const BATCH = 40;
const WAITING = "Waiting for Python…";

export default () => {
  const frames = new Map(); // the least recently used comes first
  const views = new Set();
  let bytes = 0;
  let asking = false;
  let controls = [];

  const setting = () => controls.map((control) => control.get("index"));
  const size = (frame) => frame?.svg?.length ?? 0;

  function keep(key, frame) {
    bytes += size(frame) - size(frames.get(key));
    frames.delete(key);
    frames.set(key, frame);
    for (const [oldest, gone] of frames) {
      if (bytes <= MAX_BYTES || oldest === key) break;
      bytes -= size(gone);
      frames.delete(oldest);
    }
  }

  // The settings one control away, nearest first.
  function* neighbours(now, counts) {
    for (let distance = 1; distance < Math.max(...counts); distance++)
      for (const [k, count] of counts.entries())
        for (const at of [now[k] + distance, now[k] - distance])
          if (at >= 0 && at < count) yield now.map((old, j) => (j === k ? at : old));
  }

  function ask(model) {
    if (asking) return;
    const { counts, slow } = model.get("setup");
    const now = setting();
    const wanted = [];
    let held = 0;
    if (!frames.has(`${now}`)) wanted.push(now); // alone, so that it comes at once
    else if (!slow)
      for (const near of neighbours(now, counts)) {
        if (frames.has(`${near}`)) held += size(frames.get(`${near}`));
        else wanted.push(near);
        if (wanted.length === BATCH || held > MAX_BYTES / 4) break;
      }
    asking = wanted.length > 0;
    if (asking) model.send(wanted);
  }

  async function initialize({ model }) {
    const { start, first, controls: ids } = model.get("setup");
    controls = await Promise.all(ids.map((id) => model.widget_manager.get_model(id)));
    const update = () => {
      const key = `${setting()}`;
      if (frames.has(key)) keep(key, frames.get(key));
      views.forEach((draw) => draw());
      if (frames.has(key)) requestAnimationFrame(() => setTimeout(ask, 0, model)); // paint first
      else ask(model);
    };
    keep(`${start}`, first);
    for (const control of controls) {
      control.on("change:index", update);
      // Python needs no word of a move. Its replies would keep the page busy just when it paints.
      control.save_changes = () => {};
    }
    model.on("msg:custom", (batch) => {
      asking = false;
      batch.forEach(([places, frame]) => keep(`${places}`, frame));
      update();
    });
    update();
  }

  function render({ model, el }) {
    const { background, shape, slow } = model.get("setup");
    el.innerHTML = `<div class="course-chart" role="img"><img alt=""><div></div></div>
      <p class="course-status" role="status"></p><p class="course-sentence" aria-live="polite"></p>`;
    const [chart, status, sentence] = el.children;
    const [still, moving] = chart.children;
    el.toggleAttribute("data-slow", Boolean(slow));
    chart.style.aspectRatio = shape.join("/");
    still.src = `data:image/svg+xml,${encodeURIComponent(background)}`;
    const prefix = `v${Math.random().toString(36).slice(2)}`; // ids are shared by the whole page
    const ownIds = (tag) => tag.replace(/ id="|url\(#|href="#/g, `$&${prefix}`);
    let shown = null;

    function draw() {
      const frame = frames.get(`${setting()}`);
      if (frame === shown) return;
      shown = frame;
      el.dataset.state = !frame ? "waiting" : frame.error ? "failed" : "ready";
      status.textContent = !frame ? slow || WAITING : frame.error ? `Not drawn. ${frame.error}` : "";
      if (!frame?.svg) return; // the last good frame stays up, dimmed
      moving.innerHTML = frame.svg.replace(/<[^>]+>/g, ownIds);
      sentence.textContent = frame.sentence;
      chart.setAttribute("aria-label", frame.sentence);
    }

    views.add(draw);
    draw();
    const naming = new ResizeObserver(() => nameSliders(el.closest(".course-lab")));
    naming.observe(el);
    const rename = () => setTimeout(() => nameSliders(el.closest(".course-lab")));
    for (const control of controls) control.on("change:index", rename);
    return () => {
      views.delete(draw);
      for (const control of controls) control.off("change:index", rename);
      naming.disconnect();
    };
  }

  return { initialize, render };
};

// ipywidgets gives a slider's handle no name, and reads out its index instead of its value.
function nameSliders(lab) {
  for (const slider of lab?.querySelectorAll(".widget-slider") ?? []) {
    const handle = slider.querySelector("[role=slider]");
    handle?.setAttribute("aria-label", slider.querySelector(".widget-label").textContent);
    handle?.setAttribute("aria-valuetext", slider.querySelector(".widget-readout").textContent);
  }
}
