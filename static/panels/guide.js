// The field guide: what the hero believes of this world's rules, how it knows, and what it is trying to find out.

import { el } from "../dom.js";
import { capital, spoken } from "../words.js";
import { order } from "./orders.js";
import { part, row } from "./parts.js";

const SECTIONS = { recipes: "Recipes", ground: "Ground", food: "Food", creatures: "Creatures" };
const EXPERIMENT = /^(test|probe|examine)_/;

function save(rulebook) {
  const href = URL.createObjectURL(new Blob([rulebook], { type: "application/toml" }));
  el("a", { href, download: "field-guide.toml" }).click();
  URL.revokeObjectURL(href);
}

const belief = ({ name, text, evidence, source, guessed = [], heard = [] }) =>
  el(
    "li.belief",
    el(`span.tag.${evidence}`, evidence === "assumed" ? "guess" : evidence),
    el("span", el("b", `${capital(spoken(name))}: `), text),
    el("small", evidence === "refused" ? el("q", source) : capital(source)),
    evidence !== "heard" && heard.length > 0 && el("small.blue", `Only heard: ${heard.join("; ")}`),
    evidence !== "assumed" && guessed.length > 0 && el("small.guessed", `Guessed: ${guessed.join("; ")}`),
  );

const fold = (title, beliefs) =>
  el(
    "details.fold",
    { hidden: !beliefs.length },
    el("summary", el("h3", title), el("small", `${beliefs.length} as first guessed`)),
    el("ul.rows", beliefs.map(belief)),
  );

export function guide({ picture, replay }) {
  const { questions, rulebook, ...sections } = picture.view.guide;
  const experiment = ({ id, label, why }) => {
    const attributes = { disabled: Boolean(replay), onclick: () => order({ option: id }) };
    return el("li.choice", el("button", attributes, el("span", capital(label)), el("small", why)));
  };
  const news = Object.keys(SECTIONS).flatMap((section) => sections[section].filter((each) => each.news));
  const guesses = news.filter(({ evidence }) => evidence === "assumed");
  const learnt = news.filter(({ evidence }) => evidence !== "assumed");
  const asGuessed = (section) => sections[section].filter((each) => !each.news);
  return [
    el(
      "section",
      el(
        "div.heading",
        el("h3", "Field guide"),
        el("button", { onclick: () => save(rulebook), title: "A file for --rules" }, "Export as a rulebook"),
      ),
    ),
    part(
      "Trying to find out",
      questions.map((question) => row(capital(question))),
    ),
    part("Experiments to try", picture.menu.filter(({ id }) => EXPERIMENT.test(id)).map(experiment)),
    part("Learnt in this world", learnt.map(belief), "Nothing so far has proved the first guess wrong."),
    part("Guessed in this world", guesses.map(belief)),
    Object.entries(SECTIONS).map(([section, title]) => fold(title, asGuessed(section))),
  ];
}
