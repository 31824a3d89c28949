// What each view shows, and how it is worked.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { LAPTOP, PHONE, explore, folder, go, samples, texts, walk } from "./support.js";

const sample = (name, ...flags) => explore(...flags, join(samples, name));
const source = (text, ...flags) => explore(...flags, folder({ "Main.java": text }));

function assertInOrder(seen, ...patterns) {
  let from = 0;
  for (const pattern of patterns) {
    from = seen.findIndex((each, index) => index >= from && pattern.test(each));
    assert.ok(from >= 0, `${pattern} is not in its place in\n${seen.join("\n")}`);
  }
}

test("a step has its line, its bytecode and its changes", async () => {
  const page = await sample("InitializersInOrder.java");
  const seen = await walk(
    page,
    "#story h2",
    "#bytecode .current > :nth-child(2)",
    ".changed td",
    ".state",
  );
  assertInOrder(
    seen,
    /is loaded .* loaded$/,
    /linked and prepared .* 0, changed\|0 \(constant\), changed\|0, changed\|null, changed \/ prepared$/,
    /begins to initialize.* 2 \(was 0\), changed \/ in progress$/,
    /line 3 \/ iconst_1\|putstatic retries \/ 1 \(was 0\), changed \/ in progress$/,
    /bipush 10\|putstatic retries \/ 10 \(was 1\), changed/,
    /is initialized .* initialized$/,
  );
});

test("keys, the slider and links lead to a step", async () => {
  const page = await sample("shop");
  const step = async () => Number(await page.inputValue("#slider"));
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"])
    await page.keyboard.press(key);
  assert.equal(await step(), 3);
  await page.keyboard.press("End");
  assert.equal(await page.textContent("#story h2"), "The end");
  await page.fill("#slider", "9");
  const shown = await page.textContent("#timeline-view");
  await page.waitForURL(/#timeline\/1\/9$/);
  await page.reload();
  assert.equal(await page.textContent("#timeline-view"), shown);
  await go(page, "timeline/99/nonsense");
  assert.equal(await step(), 1);
});

test("passive uses are marked where they stand, and triggers are stacked", async () => {
  const page = await sample("shop");
  await page.check("#shows-rules");
  const seen = await walk(page, "#holds li", "#story .rule");
  assertInOrder(
    seen,
    /^shop.Item — getstatic shop.Book.stock.*, at Main.java:7 \/ JVMS 5.5, step 1: /,
  );
  const remarks = await texts(page, ".remark.passive");
  assertInOrder(
    remarks,
    /TOTAL is a constant/,
    /inherited from shop.Item/,
    /an array/,
    /A class literal/,
  );
});

test("folding takes one operation at a time", async () => {
  const page = await source(`class Main {
    static final int DAY = 24 * 60;
    static final Integer BOXED = 1;
    /* é😀 */ double mean = 1 / 2 + 0.5;
    void run(int given) {
        final long micros = DAY * 60 * 1000
            * 1000;
        System.out.println((1 + 2) * given);
    }
}`);
  await page.click("#to-constants");
  const select = async (text) => {
    await page.locator(".expression", { hasText: text }).click();
    await page.locator(".expression[aria-current]", { hasText: text }).waitFor();
    return texts(page, "#folding code");
  };
  assert.deepEqual(await select("1 / 2"), ["1 / 2 + 0.5", "0 + 0.5", "0.5"]);
  assert.deepEqual((await select("DAY * 60")).slice(-2), ["500654080", "500654080L"]);
  assert.match(await page.textContent("#folding"), /overflows/);
  assert.deepEqual(await select("(1 + 2)"), ["(1 + 2) * given", "3 * given"]);
  assert.match(await page.textContent("#folding"), /no constant: given is not a constant variable/);
  await select(/^1$/);
  assert.match(await page.textContent("#folding"), /neither primitive nor String/);
  await select("24 * 60");
  assert.match(await page.textContent("#folding"), /copied toMain.java:6, /);
});

test("a forward reference shows what it would have read", async () => {
  const page = await sample("ForwardReference.java");
  await page.click("#to-problems");
  assert.match(
    await page.textContent("#problems-view"),
    /illegal forward reference.*It would get 10\./s,
  );
  await page.click("#problems-view a");
  await page.waitForSelector("#source .faulty");
  assert.match(await page.textContent("#source .faulty"), /println\(level\)/);
});

test("a throwing initializer is marked, and so is the later use", async () => {
  assertInOrder(
    await walk(await sample("FailedInitialization.java"), "#source .faulty", "#story .problem"),
    /parseInt.*throws java.lang.NumberFormatException/,
    /wrapped in an ExceptionInInitializerError/,
    /Port.NUMBER.*failed before.*throws java.lang.NoClassDefFoundError/,
  );
});

test("a finding can be stepped through, a deadlock as two threads", async () => {
  const stepThrough = async (name) => {
    const page = await sample(name);
    await page.click("#to-problems");
    await page.click("#problems-view a");
    await page.waitForSelector("#story");
    return walk(page, "#story h2", "#story .problem", "#holds");
  };
  assertInOrder(
    await stepThrough("PreparedValues.java"),
    /describe.*is read while it still holds 0/,
  );
  assertInOrder(
    await stepThrough("Deadlock.java"),
    /^Thread 1\w+ begins/,
    /^Thread 2\w+ begins/,
    /Thread 1.*needs \w+, and waits for ever.*Thread 2.*needs \w+, and waits for ever/,
  );
});

test("what is not known is not guessed", async () => {
  const page = await source(`public class Main {
    static int mode = 1;
    static final java.util.List<String> SEEN = new java.util.ArrayList<>();
    static class Rare { static int uses = 1; }
    public static void main(String[] arguments) {
        if (System.nanoTime() % 2 == 0) {
            mode = Rare.uses + 1;
            SEEN.add("even");
            System.out.println("even");
        }
        System.out.println(mode);
    }
}`);
  assertInOrder(
    await walk(page, "#story"),
    /line 7Perhaps: this depends on .* Main.java:6/,
    /line 11(?!Perhaps)/,
  );
  assert.equal(await page.textContent("#output"), "[perhaps] even\n[text that is not known]\n");
  assert.deepEqual(await texts(page, ".state"), ["initialized", "perhaps initialized"]);
  assert.deepEqual(await texts(page, "tr:has(.value.unknown) .name"), ["mode", "SEEN", "uses"]);
});

test("a class that may have been initialized before is only perhaps initialized now", async () => {
  const page = await source(`public class Main {
    static class Loud { static { System.out.println("loud"); } }
    public static void main(String[] arguments) {
        if (arguments.length > 0) new Loud();
        System.out.println("between");
        new Loud();
        System.out.println("after");
    }
}`);
  await page.click("#last");
  assert.equal(
    await page.textContent("#output"),
    "[perhaps] loud\nbetween\n[perhaps] loud\nafter\n",
  );
});

test("output that takes another way is marked as unknown", async () => {
  const page = await source(`void main() {
    System.setOut(new java.io.PrintStream(System.err));
    System.out.println(1);
}`);
  await page.click("#last");
  assert.equal(await page.textContent("#output"), "[text that is not known]\n");
});

test("the rest of a try block is in doubt after a call that may throw", async () => {
  const page = await source(`void main() {
    try {
        String.format("%d", 1.5);
        IO.println("rest");
    } catch (RuntimeException thrown) {
        IO.println("caught");
    }
    IO.println("after");
}`);
  await page.click("#last");
  assert.equal(await page.textContent("#output"), "[perhaps] rest\n[perhaps] caught\nafter\n");
});

test("source text stays text", async () => {
  const trap = "</script><!--<script><img src=x onerror=console.log(1)> /* script */ $& \u2028";
  const text = `class Main {\r\n  static String s = "${trap}" + 1;\r\n  static { System.out.print(s); }\r\n}`;
  const page = await explore(folder({ "<b>&.java": text }));
  await page.click("#last");
  assert.equal(await page.textContent("#output"), `${trap}1`);
  assert.equal(await page.textContent("#source-name"), "<b>&.java");
  await go(page, "constants");
  assert.deepEqual(await texts(page, ".expression"), [`"${trap}" + 1`]);
  assert.equal(await page.locator("img").count(), 0);
});

test("a thousand classes make no larger a view", async () => {
  const numbers = [...Array(1000).keys()];
  const classes = numbers.map(
    (n) => `class C${n} { static int a = ${n}; static int[] b = { a }; }`,
  );
  const uses = numbers.map((n) => `sum += C${n}.a;`).join("\n");
  const page = await source(`public class Main { static int sum;
    public static void main(String[] arguments) {\n${uses}\n} }\n${classes.join("\n")}`);
  await page.click("#last");
  assert.ok((await page.locator("#timeline-view *").count()) < 5000);
  await page.fill("#filter", "C7");
  await page.fill("#filter", "C777");
  assert.deepEqual(await texts(page, ".value"), ["777", "[777]"]);
});

test("a real run is a tree and a flame chart", async () => {
  const page = await sample("shop", "--run");
  await go(page, "run");
  assertInOrder(await texts(page, "#tree b"), /^Main$/, /^shop.Item$/, /^shop.Book$/);
  await page.locator(".flame").first().press("Enter");
  assert.match(await page.textContent("#flame-detail"), /ms, own/);
});

test("each view passes axe's checks, and fits a phone", async () => {
  const page = await sample("FailedInitialization.java", "--run");
  await page.evaluate(axe.source);
  for (const [size, colorScheme] of [
    [LAPTOP, "light"],
    [PHONE, "dark"],
  ]) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme });
    for (const view of ["timeline/1/11", "constants", "problems", "run"]) {
      await go(page, view);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(
        violations.map((it) => `${view}: ${it.id} at ${it.nodes[0].target}`),
        [],
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size.width);
    }
  }
});
