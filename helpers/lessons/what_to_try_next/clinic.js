// The clinic's screen. Its elements stay and only their contents change, so a screen reader follows.
function render({ model, el }) {
  el.innerHTML = `<p class="course-patient"></p><div class="course-chart"><img></div>
    <p class="course-sentence" aria-live="polite"></p>`;
  const [patient, chart, sentence] = el.children;

  function draw() {
    const shown = model.get("shown");
    patient.textContent = shown.patient;
    chart.style.aspectRatio = shown.shape.join("/");
    chart.firstChild.src = `data:image/svg+xml,${encodeURIComponent(shown.svg)}`;
    chart.firstChild.alt = shown.alt;
    sentence.textContent = shown.sentence;
  }

  model.on("change:shown", draw);
  draw();
  return () => model.off("change:shown", draw);
}

export default { render };
