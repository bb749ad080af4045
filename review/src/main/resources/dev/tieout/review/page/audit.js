"use strict";
document.documentElement.classList.add("live");

document.addEventListener("DOMContentLoaded", () => {
  const PAGE = 50;
  const FEW = 10;
  const MOST_PRINTED = 500;
  const FILTERS = ["label", "check", "metric", "model"];
  const byId = (id) => document.getElementById(id);
  const form = document.querySelector(".filters");
  const fields = form.elements;
  const questions = [...document.querySelectorAll(".question")];
  const searchTexts = new Map();
  let topic = "";
  let limit = PAGE;
  let shown = [];

  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const number = (count) => count.toLocaleString("en-US");

  function searchText(question) {
    if (!searchTexts.has(question)) {
      const summary = [...question.firstElementChild.children].map((part) => part.textContent);
      searchTexts.set(question, folded([...summary, question.dataset.search].join(" ")));
    }
    return searchTexts.get(question);
  }

  // 26125.21, $26,125.21, 26.125,21 and 26.1k all find $26,125.21.
  function holdsFigure(text, word) {
    const [, typed, scale] = word.match(/^[-+(−]*\p{Sc}?-?(\d[\d.,'’]*)([kmb]|bn)?[%)\p{Sc}]*$/u) ?? [];
    if (!typed) return false;
    const digits = typed.replace(/\D/g, "");
    const power = scale ? 3 * ("kmb".indexOf(scale[0]) + 1) - typed.replace(/^\d+[.,]?/, "").length : 0;
    return (text.match(/\d[\d,]*(?:\.\d+)?/g) ?? []).map((found) => found.replaceAll(",", "")).some((figure) =>
      Math.round(figure / 10 ** power) === Number(digits) || (!scale && figure.replace(".", "").includes(digits)));
  }

  function matching() {
    const words = folded(fields.search.value).split(/\s+/).filter(Boolean);
    const [label, check, metric, model] = FILTERS.map((name) => fields[name].value);
    return questions.filter((question) => {
      const data = question.dataset;
      return (!label || data.label === label)
        && (!check || data.check.split(" ").includes(check))
        && (!metric || data.metric === metric)
        && (!model || data.model === model)
        && (!topic || data.topic === topic)
        && words.every((word) => searchText(question).includes(word) || holdsFigure(searchText(question), word));
    });
  }

  // The status names the filters, since a printed page does not show the form.
  function activeFilters() {
    const active = FILTERS.filter((name) => fields[name].value)
      .map((name) => `${name}: ${fields[name].selectedOptions[0].text}`);
    if (fields.search.value.trim()) active.unshift(`search: ${fields.search.value.trim()}`);
    if (topic) active.push("one recurring question");
    return active;
  }

  function update(linked) {
    const matches = matching();
    const active = activeFilters();
    shown.forEach((question) => question.classList.remove("shown"));
    shown = matches.filter((question, index) => index < limit || question === linked);
    shown.forEach((question) => question.classList.add("shown"));
    const found = `${number(matches.length)} question${matches.length === 1 ? "" : "s"}`;
    byId("status").textContent = (shown.length < matches.length ? `Showing ${number(shown.length)} of ` : "")
      + found + (active.length ? ` (${active.join("; ")})` : "");
    byId("more").hidden = byId("all").hidden = shown.length === matches.length;
    byId("clear").hidden = active.length === 0;
    byId("unprinted").textContent = shown.length < matches.length
      ? `${number(matches.length - shown.length)} more match, and are not listed here.` : "";
  }

  function clear() {
    form.reset();
    topic = "";
    limit = PAGE;
  }

  function open(details) {
    // This string is markup that Tieout wrote, with every text in it escaped.
    const packed = details.querySelector(":scope > noscript");
    if (packed) packed.outerHTML = packed.textContent;
    details.open = true;
  }

  function reveal(hash) {
    const target = byId(hash.slice(1));
    if (!(target instanceof HTMLDetailsElement)) return;
    if (target.matches(".question:not(.shown)")) {
      clear();
      update(target);
    }
    open(target);
    target.scrollIntoView();
    target.firstElementChild.focus({ preventScroll: true });
  }

  function showUpTo(count) {
    const next = limit;
    limit = count;
    update();
    shown[next]?.firstElementChild.focus();
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    limit = PAGE;
    update();
  });
  byId("clear").addEventListener("click", () => {
    clear();
    update();
    fields.search.focus();
  });
  byId("open").addEventListener("click", () => shown.forEach(open));
  byId("close").addEventListener("click", () => questions.forEach((question) => (question.open = false)));
  byId("more").addEventListener("click", () => showUpTo(limit + PAGE));
  byId("all").addEventListener("click", () => showUpTo(questions.length));
  document.addEventListener("toggle", (event) => event.target.open && open(event.target), true);

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (link?.dataset.filter) {
      clear();
      if (link.dataset.filter === "topic") topic = link.dataset.value;
      else fields[link.dataset.filter].value = link.dataset.value;
      update();
    } else if (link?.hash === location.hash) {
      reveal(link.hash);
    }
  });
  window.addEventListener("hashchange", () => reveal(location.hash));

  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.closest("input, select")) {
      event.preventDefault();
      fields.search.focus();
    }
  });

  let openedToPrint = [];
  let limitOnScreen = limit;
  window.addEventListener("beforeprint", () => {
    limitOnScreen = limit;
    limit = Math.max(limit, MOST_PRINTED);
    update();
    openedToPrint = shown.filter((question) => !question.open);
    openedToPrint.forEach(open);
  });
  window.addEventListener("afterprint", () => {
    openedToPrint.forEach((question) => (question.open = false));
    limit = limitOnScreen;
    update();
  });

  update();
  if (questions.length <= FEW) questions.forEach(open);
  reveal(location.hash);
});
