const form = document.getElementById("filter");
const steps = [...document.querySelectorAll(".step")];

function filter() {
  const { text, verdict, provenance, count } = form.elements;
  const words = text.value.toLowerCase().split(/\s+/);
  for (const step of steps) {
    step.hidden = !(
      words.every((word) => step.dataset.text.includes(word)) &&
      ["", step.dataset.verdict].includes(verdict.value) &&
      ["", step.dataset.provenance].includes(provenance.value)
    );
  }
  count.value = `${steps.filter((step) => !step.hidden).length} of ${steps.length}`;
}

function reveal() {
  const step = document.getElementById(location.hash.slice(1));
  if (!steps.includes(step)) return;
  if (step.hidden) {
    form.reset();
    filter();
  }
  step.open = true;
  step.scrollIntoView();
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", reveal);
filter();
reveal();
