import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { addKey, folder, run, serve } from "./service.js";

const MARKUP = "<img src=x onerror=alert(1)>";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());
const url = await serve();

/** Any script error, unasked dialog, breach of the page's policy or request to another host fails the test. */
async function open(context, address, options = {}, root = url) {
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

const region = (page, name) => page.getByRole("region", { name, exact: true });
const answerIs = (page, name) => region(page, "Answer").getByRole("heading", { name, exact: true }).waitFor();
const settled = (page) => page.waitForFunction(() => !document.querySelector("[aria-busy]"));

async function photograph(page, name) {
  await settled(page);
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}

test("a newcomer tries the sample, and sees the answer, its sources and its program", async (context) => {
  const page = await open(context, "");
  await photograph(page, "empty");
  await page.getByRole("button", { name: "Try five sample sentences" }).click();

  await answerIs(page, "Omar");
  assert.deepEqual(await region(page, "Answer").locator("mark").allTextContents(), ["Omar"]);
  assert.match(await region(page, "Answer").innerText(), /Team Atlas took over billing\.\s+sample\/june/);
  assert.equal(await region(page, "How the question was split").getByRole("listitem").count(), 2);
  assert.ok((await region(page, "Program").locator(".chip").allTextContents()).includes("Team Atlas"));
  await page.setViewportSize({ width: 1100, height: 600 });
  await page.evaluate(() => getSelection().empty());
  await region(page, "Answer").getByRole("heading", { name: "Omar", exact: true }).click();
  await photograph(page, "ask");
});

test("it is used by keyboard, asks as of a local time, and says why there is no answer", async (context) => {
  const page = await open(context, "");
  await page.keyboard.type("Who owns billing?\n");
  await answerIs(page, "Team Atlas");

  // 09:00 in Tokyo is the moment at which billing was taken over.
  await page.getByLabel("As of").fill("2026-06-08T08:59");
  await page.keyboard.press("Enter");
  await answerIs(page, "Team Orchid");
  assert.equal(await page.getByLabel("As of").inputValue(), "2026-06-08T08:59");
  await page.goBack();
  await answerIs(page, "Team Atlas");

  await page.getByRole("link", { name: "sample/june" }).focus();
  await page.keyboard.type("/When was Team Atlas founded?\n");
  assert.match(await region(page, "No answer").innerText(), /confidence/);
  assert.match(await region(page, "Nearest sentences").innerText(), /Omar leads Team Atlas/);
  await photograph(page, "no-answer");
});

test("a name has a timeline and a graph, and a document has its facts marked", async (context) => {
  const page = await open(context, "#explore", { colorScheme: "dark" });
  await page.keyboard.type("billing\n");
  await region(page, "Graph").waitFor();
  await settled(page);
  assert.deepEqual(await region(page, "Timeline").locator("blockquote p").allTextContents(), [
    "Team Atlas took over billing.",
    "Team Orchid owns billing.",
  ]);

  await region(page, "Graph").getByRole("link", { name: "Team Atlas" }).locator("circle").click();
  await region(page, "Timeline").getByText("sample/march").waitFor();
  await photograph(page, "name-dark");
  await region(page, "Timeline").getByRole("link", { name: "sample/march" }).click();
  await region(page, "Document").locator("mark").first().waitFor();
  assert.match(await region(page, "Document").innerText(), /He works in Lisbon\.\s+Omar\s+works/);
  await page.getByRole("button", { name: "Theme" }).click();
  assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "light");
  await photograph(page, "document");
});

test("text is pasted, files are chosen or dropped, and a document is deleted", async (context) => {
  const page = await open(context, "#explore?space=files");
  await page.getByLabel("Text").fill("😀😀 Ann lives in Oslo. Bob lives in Rome.");
  await page.getByLabel("Id", { exact: true }).fill("../a//b");
  await page.getByRole("button", { name: "Add" }).click();
  await page.getByText("Stored ../a//b").waitFor();
  await page.getByLabel("Files").setInputFiles([
    {
      name: "notes.md",
      mimeType: "text/markdown",
      buffer: Buffer.from("\uFEFF# Crew\r\n\r\n**Eve** lives in Bern.\r\n"),
    },
    { name: "broken.pdf", mimeType: "application/pdf", buffer: Buffer.from("nothing") },
  ]);
  await page.getByText("Stored 1 document from notes.md").waitFor();
  assert.match(await page.getByRole("alert").innerText(), /^broken\.pdf: /);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['{"text": "Kim sings."}\n{"text": "Lee dances."}'], "two.jsonl"));
    return transfer;
  });
  await region(page, "Add").dispatchEvent("drop", { dataTransfer });
  await region(page, "Documents").getByRole("link", { name: "two.jsonl:2" }).waitFor();

  await region(page, "Documents").getByRole("link", { name: "../a//b" }).click();
  await region(page, "Document").getByRole("listitem").first().waitFor();
  assert.equal(await region(page, "Document").getByRole("listitem").count(), 2);
  await page.getByRole("button", { name: "Delete" }).click();
  await region(page, "Latest facts").waitFor();
  await settled(page);
  assert.deepEqual(await region(page, "Documents").getByRole("link").allTextContents(), [
    "notes.md",
    "two.jsonl:1",
    "two.jsonl:2",
  ]);
});

test("an upload ends in the space where it began, whichever is chosen meanwhile", async (context) => {
  const page = await open(context, "#explore?space=payroll");
  await page.route(/name=first\.txt/, async (route) => {
    await page.getByLabel("Space", { exact: true }).fill("lobby");
    await page.keyboard.press("Enter");
    await page.waitForURL(/space=lobby/);
    await route.continue();
  });
  const last = page.waitForResponse(/name=salaries\.txt/);
  await page.getByLabel("Files").setInputFiles(
    ["first.txt", "salaries.txt"].map((name) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from("Ann earns."),
    })),
  );
  await last;

  const { documents } = await (await fetch(`${url}/v1/spaces/payroll/documents`)).json();
  assert.deepEqual(
    documents.map(({ id }) => id),
    ["first.txt", "salaries.txt"],
  );
  assert.equal((await fetch(`${url}/v1/spaces/lobby/documents`)).status, 404);
});

test("taught pairs outlive a reload, and download in the form that train and eval read", async (context) => {
  const page = await open(context, "#ask?q=Who+leads+Team+Atlas?");
  await page.getByRole("link", { name: "Teach the right answer" }).click();
  await page.getByLabel("Answers").fill(" Omar \n\n");
  await page.getByRole("button", { name: "Add pair" }).click();
  await page.reload();
  await photograph(page, "teach");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download" }).click(),
  ]);
  const file = join(folder, download.suggestedFilename());
  await download.saveAs(file);

  assert.equal(readFileSync(file, "utf8"), '{"question":"Who leads Team Atlas?","answers":["Omar"]}\n');
  await page.getByRole("button", { name: "Remove" }).click();
  assert.equal(await page.getByRole("button", { name: "Download" }).count(), 0);
});

test("the status has sizes, models and a rate that follows writes", async (context) => {
  const page = await open(context, "#status");
  assert.match(await page.getByRole("row", { name: "default" }).innerText(), /^default\s+3\s+5\s+0\s+\d+\s+english$/);
  await fetch(`${url}/v1/spaces/busy/documents`, { method: "POST", body: '{"text": "Ann sings."}' });
  await region(page, "Ingest rate")
    .getByText(/^0\.[1-9] a second/)
    .waitFor();
  await photograph(page, "status");

  await page.getByLabel("Space", { exact: true }).fill("busy");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Ask" }).click();
  await page.getByText("from 1 document").waitFor();
});

test("an answer from a table shows its row, and the reranker's score for each token", async (context) => {
  await fetch(`${url}/v1/spaces/sheets/documents/sales.csv`, {
    method: "PUT",
    headers: { "Content-Type": "text/csv" },
    body: "City,Revenue\nBergen,412\nOslo,980\nDrammen,275\n",
  });
  const page = await open(
    context,
    `#ask?${new URLSearchParams({ space: "sheets", q: "Which city has the highest revenue?" })}`,
  );

  await answerIs(page, "Oslo");
  assert.match(await region(page, "Answer").innerText(), /row 2: Revenue, City/);
  assert.match(await region(page, "Why this program").innerText(), /largest -?\d+\.\d\d/);
  await photograph(page, "table");
});

test("markup stays text in every view, and nothing overflows a phone", async (context) => {
  const name = `${MARKUP}${"x".repeat(80)}(`;
  const document = { id: MARKUP, title: MARKUP, text: `${MARKUP} lives in Oslo.`, facts: [[name, MARKUP, "Oslo"]] };
  await fetch(`${url}/v1/spaces/markup/documents`, { method: "POST", body: JSON.stringify(document) });
  const views = [
    ["ask", { q: "Who lives in Oslo?" }],
    ["explore", { name }],
    ["explore", { document: MARKUP }],
    ["teach", { space: MARKUP }],
  ];
  for (const [index, [view, given]] of views.entries()) {
    const page = await open(context, `#${view}?${new URLSearchParams({ space: "markup", ...given })}`, {
      viewport: { width: 360, height: 640 },
    });
    await photograph(page, `phone-${index}`);
    assert.ok((await page.locator("main").innerText()).includes(MARKUP), view);
    assert.equal(await page.locator("main img").count(), 0);
    assert.equal(await page.evaluate(() => window.document.documentElement.scrollWidth), 360, view);
  }
  const page = await open(context, `#ask?${new URLSearchParams({ space: MARKUP })}`);
  assert.match(await page.getByRole("alert").innerText(), /space's name/);
});

test("a service with keys asks for one", async (context) => {
  const key = addKey("reader", "read", "default");
  run("ingest", "--store", "keyed", "--model", "stories", "--format", "text", "keys.jsonl");
  const page = await open(context, "", {}, await serve("--store", "keyed", "--keys", "keys.jsonl"));
  await page.getByLabel("API key").fill("wrong");
  await page.keyboard.press("Enter");
  await page.getByText("no such key").waitFor();
  await page.getByLabel("API key").fill(key);
  await page.keyboard.press("Enter");
  await page.getByText("from 1 document").waitFor();
});
