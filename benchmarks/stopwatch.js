// Times from the last input that moved a slider to the paint after the chart's last change.
(area) => {
  window.stopwatch?.observer.disconnect();
  let input = 0, moved = 0, painted = 0, active = 0;
  const afterPaint = () => {
    active = performance.now();
    requestAnimationFrame(() => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => (painted = active = performance.now());
      channel.port2.postMessage(0);
    });
  };
  const observer = new MutationObserver((changes) => {
    const inSlider = ({ target }) => (target.closest ? target : target.parentElement)?.closest(".widget-slider");
    if (changes.some((c) => c.attributeName === "aria-valuenow" && c.oldValue !== c.target.ariaValueNow)) moved = input;
    if (changes.some((c) => !inSlider(c))) afterPaint();
  });
  observer.observe(area, { subtree: true, childList: true, attributes: true, attributeOldValue: true });
  // An <img> can appear late. An image inside SVG is painted with the rest, and only reports late.
  area.addEventListener("load", ({ target }) => target.matches("img") && afterPaint(), true);
  area.addEventListener("input", () => (moved = input)); // the browser's own slider
  for (const kind of ["keydown", "mousemove"])
    addEventListener(kind, (event) => (input = active = event.timeStamp), true);
  const canvas = CanvasRenderingContext2D.prototype; // ipympl paints without touching the page
  canvas.plainDraw ??= canvas.drawImage;
  canvas.drawImage = function (...given) {
    afterPaint();
    return this.plainDraw(...given);
  };
  const read = async (quiet) => {
    while (performance.now() - active < quiet || area.querySelector("[data-state=waiting]"))
      await new Promise((done) => setTimeout(done, 25));
    const lag = moved && painted > moved ? painted - moved : null;
    moved = 0;
    return lag;
  };
  window.stopwatch = { observer, read };
}
