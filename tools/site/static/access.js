// What the theme leaves undone for keyboards and screen readers.
document.querySelector(".sidebar-drawer").setAttribute("aria-label", "Lessons");

const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
});
for (const each of document.querySelectorAll("article pre, .course-formula, .course-output, .table-wrapper")) scrollers.observe(each);
