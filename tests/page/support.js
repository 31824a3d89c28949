// tests/suite/analyses/explore.rs starts these tests, and names the binary in CLINIT.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const here = import.meta.dirname;
export const samples = join(here, "../../samples");
export const LAPTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 740 };

const scratch = mkdtempSync(join(tmpdir(), "clinit-page-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
const context = await browser.newContext({ viewport: LAPTOP, offline: true });
const faults = [];

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
  assert.deepEqual(faults, []);
});

export function folder(files = {}) {
  const made = mkdtempSync(join(scratch, "case-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(made, name), text);
  return made;
}

export function jdk(tool, ...args) {
  const program = join(process.env.JAVA_HOME, "bin", tool);
  return execFileSync(program, args, { encoding: "utf8", stdio: "pipe" });
}

/** Any error of the page, and any request for another file, fails the tests. */
export async function explore(...args) {
  const file = join(folder(), "page.html");
  execFileSync(process.env.CLINIT, ["explore", "-o", file, ...args], { stdio: "pipe" });
  const url = pathToFileURL(file).href;
  await Promise.all(context.pages().map((page) => page.close()));
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  await page.goto(url);
  return page;
}

export async function go(page, hash) {
  await page.evaluate(
    (to) =>
      new Promise((resolve) => {
        addEventListener("hashchange", resolve, { once: true });
        history.replaceState(null, "", "#elsewhere");
        location.hash = to;
      }),
    hash,
  );
}

export function texts(page, selector) {
  return page.locator(selector).allTextContents();
}

/** What `selectors` hold at each step, from the current one to the last. */
export function walk(page, ...selectors) {
  return page.evaluate((all) => {
    const seen = [];
    for (const next = document.getElementById("next"); ; next.click()) {
      const textsOf = (selector) =>
        [...document.querySelectorAll(selector)].map((it) => it.textContent);
      seen.push(all.map((selector) => textsOf(selector).join("|")).join(" / "));
      if (next.ariaDisabled === "true") return seen;
    }
  }, selectors);
}
