"use strict";

const root = document.documentElement;
root.classList.add("js");

document.getElementById("theme").addEventListener("click", () => {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
});

/** Shows a list a page at a time, and lets its section's search box and column heads filter and sort it. */
function manage(list) {
  const page = Number(list.dataset.page);
  const section = list.previousElementSibling?.matches(".head") ? list.closest("section") : null;
  if (!section && list.children.length <= page) return;

  const items = [...list.children].map((element) => ({ element }));
  const more = Object.assign(document.createElement("button"), { type: "button", className: "more" });
  let terms = [];
  let limit = page;
  list.after(more);

  function matches(item) {
    if (terms.length === 0) return true;
    item.text ??= item.element.textContent.toLowerCase();
    return terms.every((term) => item.text.includes(term));
  }

  function show() {
    const found = items.filter(matches);
    const shown = found.slice(0, limit).map((item) => item.element);
    const fragment = document.createDocumentFragment();
    for (const element of shown) {
      element.hidden = false;
      fragment.append(element);
    }
    list.replaceChildren(fragment);
    const rest = found.length - shown.length;
    more.hidden = found.length > 0 && rest === 0;
    more.disabled = rest === 0;
    more.textContent = rest > 0 ? `Show more (${rest.toLocaleString("en")} left)` : "Nothing matches";
  }

  function sort(head) {
    const cell = (item) => item.element.firstElementChild.children[head.dataset.sort];
    const numeric = head.matches(".n") || (items.length > 0 && "value" in cell(items[0]).dataset);
    const descending = head.dataset.order ? head.dataset.order === "up" : numeric;
    for (const item of items) {
      const text = cell(item).dataset.value ?? cell(item).textContent;
      item.key = numeric ? Number(text.replaceAll(",", "")) : text;
    }
    const compare = numeric ? (a, b) => a - b : new Intl.Collator("en", { numeric: true }).compare;
    items.sort((a, b) => (descending ? compare(b.key, a.key) : compare(a.key, b.key)));
    for (const other of head.parentElement.children) delete other.dataset.order;
    head.dataset.order = descending ? "down" : "up";
    show();
  }

  more.addEventListener("click", () => {
    limit += Math.max(page, limit);
    show();
  });
  section?.querySelector("input").addEventListener("input", (event) => {
    terms = event.target.value.toLowerCase().split(/\s+/).filter(Boolean);
    limit = page;
    show();
  });
  section?.querySelectorAll("[data-sort]").forEach((head) => head.addEventListener("click", () => sort(head)));
  show();
}

// Inner lists first, while their tables are still in the document.
[...document.querySelectorAll("[data-page]")].reverse().forEach(manage);
