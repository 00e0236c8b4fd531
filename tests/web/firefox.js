// Drives Firefox for test_whole_game.py. Each line of input is a command in JSON, and gets one line of output.
// Playwright cannot open a context in Firefox ESR, which lacks a WebDriver BiDi command that it always sends.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import puppeteer from "puppeteer-core";

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.argv[2],
  defaultViewport: { width: 1280, height: 680 },
  extraPrefsFirefox: {
    "ui.prefersReducedMotion": 1,
    "ui.primaryPointerCapabilities": 6,
    "ui.allPointerCapabilities": 6,
    // Each of these would start processes that the one page does not need.
    "dom.ipc.processPrelaunch.enabled": false,
    "browser.newtab.preload": false,
    "extensions.webextensions.remote": false,
    "network.process.enabled": false,
    "media.rdd-process.enabled": false,
  },
  timeout: 120_000,
});
try {
  const [page] = await browser.pages();
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.setDefaultTimeout(60_000);
  const commands = {
    goto: async (url) => {
      await page.goto(url);
      await page.evaluate(readFileSync(new URL("clock.js", import.meta.url), "utf8"));
    },
    wait: (selector) => page.waitForSelector(selector).then(() => null),
    evaluate: (expression) => page.evaluate(expression),
    type: (selector, text) => page.type(selector, text),
    click: async (selector) => {
      await page.mouse.move(0, 0);
      await page.click(selector);
    },
  };
  for await (const line of createInterface({ input: process.stdin })) {
    const [name, ...values] = JSON.parse(line);
    console.log(JSON.stringify({ value: (await commands[name](...values)) ?? null, errors }));
  }
} finally {
  await browser.close();
}
