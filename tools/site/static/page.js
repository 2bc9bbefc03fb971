// What the theme leaves undone for keyboards, screen readers and phones.
document.querySelector(".sidebar-drawer").setAttribute("aria-label", "Lessons");

const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
});
for (const each of document.querySelectorAll("article pre, .course-formula, .course-output, .table-wrapper")) scrollers.observe(each);

const blockAtTop = () => document.elementFromPoint(innerWidth / 2, 100)?.closest("section > :not(section)");

// While a lesson opens, site.css guesses the height of far sections. Going back needs the true ones,
// and so does a link to a place far down.
const fresh = performance.getEntriesByType("navigation")[0]?.type === "navigate";
if (fresh && document.querySelector(".course-lab") && ["", "#lab-1"].includes(location.hash)) {
  document.body.classList.add("course-opening");
  setTimeout(() => {
    const block = blockAtTop() ?? document.querySelector(":target");
    const top = block?.getBoundingClientRect().top;
    document.body.classList.remove("course-opening");
    if (block) scrollBy(0, block.getBoundingClientRect().top - top);
  }, 1500);
}

// Turning a phone changes every height. Keep what was being read at the top.
let reading;
let width = innerWidth;
addEventListener("scroll", () => {
  if (innerWidth === width) reading = blockAtTop() ?? reading;
});
addEventListener("resize", () => {
  if (innerWidth !== width && scrollY && !document.fullscreenElement) reading?.scrollIntoView();
  width = innerWidth;
});
