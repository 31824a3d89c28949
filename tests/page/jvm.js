// Each timeline must end as the JVM does.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { test } from "node:test";
import { explore, folder, go, here, jdk, samples, texts } from "./support.js";

/** The statics that differ from run to run, or that are too long to print. */
const NOT_SHOWN = { "Uptime.START": /^unknown: /, "Scramble.TABLE": /^an instance of int\[\]$/ };

const oracle = folder();
jdk("javac", "-d", oracle, join(here, "Statics.java"));

function compileWithJavac(input) {
  const classes = folder();
  const inFolder = () => readdirSync(input, { recursive: true }).map((name) => join(input, name));
  let sources = (input.endsWith(".java") ? [input] : inFolder()).filter((it) =>
    it.endsWith(".java"),
  );
  if (basename(input) === "ForwardReference.java") {
    const legal = readFileSync(input, "utf8").replace("(level)", "(ForwardReference.level)");
    sources = [join(folder({ "ForwardReference.java": legal }), "ForwardReference.java")];
  }
  jdk("javac", "-d", classes, ...sources);
  return classes;
}

function onJvm(classes, title) {
  const [log, result] = ["log", "result"].map((name) => join(folder(), name));
  const start = [title.startsWith("java ") ? "main" : "use", title.split(" ").at(-1)];
  const flags = [
    "-XX:TieredStopAtLevel=1",
    `-Xlog:class+init:${log}`,
    "-cp",
    oracle + delimiter + classes,
  ];
  const output = jdk("java", ...flags, "Statics", log, result, ...start);
  return { output, lines: readFileSync(result, "utf8").trimEnd().split("\n") };
}

function linesOnPage(page) {
  return page.$$eval(".class:has(.order)", (cards) => {
    const text = (parent, selector) => parent.querySelector(selector).textContent;
    cards.sort((left, right) => parseInt(text(left, ".order")) - parseInt(text(right, ".order")));
    return cards.flatMap((card) => {
      const [name, state] = [text(card, ".name"), text(card, ".state")];
      const rows = state === "failed" ? [] : [...card.querySelectorAll("tr")];
      return [
        `${name} ${state}`,
        ...rows.map((row) => `${name}.${text(row, ".name")} = ${text(row, ".value")}`),
      ];
    });
  });
}

function assertSameLine(shown, real) {
  const [name, value] = real.split(" = ");
  const identity = /^(?:.*\.)?([^.]+)@[0-9a-f]+$/.exec(value ?? "");
  if (name in NOT_SHOWN) assert.match(shown.slice(`${name} = `.length), NOT_SHOWN[name]);
  else assert.equal(shown, identity ? `${name} = an instance of ${identity[1]}` : real);
}

const inputs = [samples, join(here, "inputs")].flatMap((parent) => {
  return readdirSync(parent).map((name) => join(parent, name));
});

for (const input of inputs) {
  test(`${basename(input)} ends as on the JVM`, async () => {
    const [page, classes] = [await explore(input), compileWithJavac(input)];
    const titles = (await texts(page, "#timelines option")).filter((title) => !title.includes(":"));
    assert.ok(titles.length > 0);
    for (const [index, title] of titles.entries()) {
      await go(page, `timeline/${index + 1}/1`);
      await page.click("#last");
      const [shown, real] = [await linesOnPage(page), onJvm(classes, title)];
      assert.equal(await page.textContent("#output"), real.output, title);
      assert.equal(shown.length, real.lines.length, `${shown}\n${real.lines}`);
      real.lines.forEach((line, at) => assertSameLine(shown[at], line));
    }
  });
}
