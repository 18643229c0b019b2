// Opens the console in Chromium.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "./service.js";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());
export const url = await serve();

/** Any script error, unasked dialog, breach of the page's policy or request to another host fails the test. */
export async function open(context, address, options = {}, root = url) {
  const page = await browser.newPage({
    viewport: { width: 1100, height: 700 },
    timezoneId: "Asia/Tokyo",
    locale: "en-GB",
    ...options,
  });
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Policy|Trusted/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => request.url().includes(root) || faults.push(request.url()));
  page.on("dialog", (dialog) => {
    faults.push(...(dialog.type() === "confirm" ? [] : [dialog.message()]));
    return dialog.accept();
  });
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${root}/${address}`);
  return page;
}

export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const answerIs = (page, name) => region(page, "Answer").getByRole("heading", { name, exact: true }).waitFor();
export const settled = (page) => page.waitForFunction(() => !document.querySelector("[aria-busy]"));

export async function photograph(page, name) {
  await settled(page);
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const visit = (page, name) => page.getByRole("navigation").getByRole("link", { name }).click();
export const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export async function write(space, ...documents) {
  const response = await fetch(`${url}/v1/spaces/${space}/documents`, {
    method: "POST",
    body: JSON.stringify(documents),
  });
  assert.equal(response.status, 200);
}

export async function stored(space) {
  return (await (await fetch(`${url}/v1/spaces/${space}/documents?text=true`)).json()).documents;
}
