// What the theme leaves undone for keyboards, screen readers and phones.
document.querySelector(".sidebar-drawer").setAttribute("aria-label", "Lessons");

const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
});
for (const each of document.querySelectorAll("article pre, .course-formula, .course-output, .table-wrapper")) scrollers.observe(each);

const blockAtTop = () => document.elementFromPoint(innerWidth / 2, 100)?.closest("section > :not(section)");

// While a lesson opens, site.css guesses the height of the sections under the place that is linked to.
// Going back to a page needs the true heights.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate" && document.querySelector(".course-lab")) {
  const sections = [...document.querySelectorAll("article > section > section")];
  const target = document.getElementById(location.hash.slice(1));
  const later = sections.slice(sections.findIndex((section) => section.contains(target)) + 1);
  later.forEach((section) => section.classList.add("course-opening"));
  setTimeout(() => {
    const block = blockAtTop();
    const top = block?.getBoundingClientRect().top;
    later.forEach((section) => section.classList.remove("course-opening"));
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
