const section = document.getElementById("students");
const body = section.querySelector("tbody");
const headings = [...section.querySelectorAll("th")];
const search = section.querySelector("input");
const rows = [...body.rows];
const collator = new Intl.Collator(undefined, { numeric: true });

// Without accents and capitals, so that "zoe" finds "Zoë".
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const texts = rows.map((row) => plain(row.textContent));

function compare(one, other) {
  if ("number" in one.dataset) return one.dataset.number - other.dataset.number;
  return collator.compare(one.textContent.trim(), other.textContent.trim());
}

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headings.forEach((each) => each.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    body.append(...[...rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
  });
});

search.hidden = false;
search.addEventListener("input", () => {
  const words = plain(search.value).split(/\s+/).filter(Boolean);
  rows.forEach((row, index) => (row.hidden = !words.every((word) => texts[index].includes(word))));
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("shown").textContent = words.length ? `${shown} of ${rows.length}` : "";
});
