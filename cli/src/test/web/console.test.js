import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { answerIs, file, open, photograph, press, region, settled, stored, url, visit, write } from "./browser.js";
import { addKey, folder, run, serve } from "./service.js";

const MARKUP = "<img src=x onerror=alert(1)>";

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

  await page.goto(`${url}/#ask?q=Where+was+Omar+born?`);
  await page.getByRole("link", { name: "Show the best guess" }).click();
  await region(page, "Rejected guess").waitFor();
  assert.equal(await region(page, "Answer").count(), 0);
});

test("a name shows what holds and what that replaced, and a document has its facts marked", async (context) => {
  const page = await open(context, "#explore", { colorScheme: "dark" });
  await page.keyboard.type("billing\n");
  await region(page, "Graph").getByText("Legend").waitFor();
  assert.deepEqual(await region(page, "Holds now").locator("blockquote p").allTextContents(), [
    "Team Atlas took over billing.",
  ]);
  assert.match(
    await region(page, "No longer so").innerText(),
    /Team Orchid owns billing.*12 Jan 2026.*Replaced.*8 Jun 2026/s,
  );
  assert.equal(await region(page, "Graph").locator("line.ended").count(), 1);
  await photograph(page, "name-dark");

  await region(page, "Graph").getByRole("link", { name: "Team Atlas" }).locator("circle").click();
  await region(page, "Holds now").getByRole("link", { name: "sample/march" }).click();
  await region(page, "Document").locator("mark").first().waitFor();
  assert.match(await region(page, "Document").innerText(), /He works in Lisbon\.\s+Omar\s+works/);
  await page.getByRole("button", { name: "Theme" }).click();
  assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "light");
  await photograph(page, "document");
});

test("text is pasted, files are chosen or dropped, and a document is deleted", async (context) => {
  const page = await open(context, "#explore?space=files");
  await page.getByLabel("Text", { exact: true }).fill("😀😀 Ann lives in Oslo. Bob lives in Rome.");
  await page.getByLabel("Id", { exact: true }).fill("../a//b");
  await press(page, "Add");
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
  // Beside the card, where a browser would open the file in the page's place.
  await page.locator("header").dispatchEvent("drop", { dataTransfer });
  await region(page, "Documents").getByRole("link", { name: "two.jsonl:2" }).waitFor();

  await region(page, "Documents").getByRole("link", { name: "../a//b" }).click();
  await region(page, "Document").getByRole("listitem").first().waitFor();
  assert.equal(await region(page, "Document").getByRole("listitem").count(), 2);
  await page.getByRole("button", { name: "Delete" }).click();
  await region(page, "Latest sentences").waitFor();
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
    page.getByRole("button", { name: "Download pairs" }).click(),
  ]);
  const saved = join(folder, download.suggestedFilename());
  await download.saveAs(saved);

  assert.equal(readFileSync(saved, "utf8"), '{"question":"Who leads Team Atlas?","answers":["Omar"]}\n');
  await page.getByRole("button", { name: "Remove" }).click();
  assert.equal(await page.getByRole("button", { name: "Download" }).count(), 0);
});

test("the status has sizes, models and a rate that follows writes", async (context) => {
  const page = await open(context, "#status");
  assert.match(
    await page.getByRole("row", { name: "default" }).innerText(),
    /^default\s+3\s+5\s+0\s+\d+\s+english\s+Drop$/,
  );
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
    ["search", { q: "Oslo" }],
    ["explore", { name }],
    ["explore", { document: MARKUP }],
    ["teach", { space: MARKUP }],
  ];
  for (const [index, [view, given]] of views.entries()) {
    const page = await open(context, `#${view}?${new URLSearchParams({ space: "markup", ...given })}`, {
      viewport: { width: 360, height: 640 },
    });
    await photograph(page, `phone-${index}`);
    assert.ok((await page.locator("main").textContent()).includes(MARKUP), view);
    assert.equal(await page.locator("main img").count(), 0);
    assert.equal(await page.evaluate(() => window.document.documentElement.scrollWidth), 360, view);
  }
  const page = await open(context, `#ask?${new URLSearchParams({ space: MARKUP })}`);
  assert.match(await page.getByRole("alert").innerText(), /space's name/);
});

test("a key is asked for, leads to its own space, and can be changed and forgotten", async (context) => {
  const [key, other] = [addKey("reader", "read", "team"), addKey("other", "read", "lab")];
  run("ingest", "--store", "keyed", "--space", "team", "--model", "stories", "--format", "text", "keys.jsonl");
  const page = await open(context, "", {}, await serve("--store", "keyed", "--keys", "keys.jsonl"));
  const give = async (text) => {
    await page.getByLabel("API key").fill(text);
    await page.keyboard.press("Enter");
  };
  await give("wrong");
  await page.getByText("no such key").waitFor();
  await give(key);
  await page.getByText("from 1 document").waitFor();

  await press(page, "Key");
  await give(other);
  await region(page, "Another key's space").getByRole("link", { name: "lab" }).click();
  await region(page, "This space is empty").waitFor();
  await press(page, "Key");
  await press(page, "Forget this key");
  await page.getByText("needs an API key").waitFor();
  assert.equal(await page.evaluate(() => sessionStorage.getItem("key")), null);
});

test("search has filters, and shows a passage in its context; documents are found by any part", async (context) => {
  await write(
    "find",
    { id: "chat/1", thread: "t", speaker: "Ada", time: "2026-01-01", text: "Which paint do we use?" },
    { id: "chat/2", thread: "t", speaker: "Bo", time: "2026-01-02", text: "The paint is linseed." },
    { id: "x/77-b", title: "Shed Manual", text: "Paint dries in a day." },
  );
  const page = await open(context, "#search?space=find");
  await page.getByLabel("Words").fill("paint");
  await press(page, "Search");
  await region(page, "Passages")
    .getByText(/Ada: Which paint.*Bo: The paint/s)
    .first()
    .waitFor();
  await page.getByLabel("Speaker").fill("bo");
  const filtered = page.waitForResponse(/speaker=bo/);
  await press(page, "Search");
  await filtered;
  await settled(page);
  assert.match(
    await region(page, "Passages").getByRole("listitem").innerText(),
    /^Bo: The paint is linseed.*chat\/2, Bo, 2 Jan 2026/s,
  );
  assert.deepEqual(await page.locator("mark").allTextContents(), ["The paint is linseed."]);
  await photograph(page, "search");

  await visit(page, "Explore");
  for (const part of ["shed man", "77-"]) {
    await page.getByLabel("Find documents").fill(part);
    await settled(page);
    assert.deepEqual(await region(page, "Documents").getByRole("link").allTextContents(), ["x/77-b"]);
  }
});

test("pasted text has a date and a speaker, is stored once, counts at its shown time, and can be retracted", async (context) => {
  const page = await open(context, "#explore?space=paste", { viewport: { width: 360, height: 640 } });
  await region(page, "This space is empty").waitFor();
  await page.getByLabel("Text", { exact: true }).fill("I live in Ghent.");
  await page.getByLabel("Speaker").fill("Ilse");
  await page.getByLabel("Said on").fill("2026-02-03T10:15");
  await page.getByRole("button", { name: "Add", exact: true }).dblclick();
  await region(page, "Latest sentences").waitFor();
  assert.deepEqual(
    (await stored("paste")).map(({ speaker, time }) => [speaker, time]),
    [["Ilse", "2026-02-03T01:15:00Z"]],
  );
  assert.ok((await region(page, "Add").boundingBox()).y < 400);

  await write("paste", { text: "Piet lives in Rye.", time: "2026-02-03T01:15:42Z" });
  await visit(page, "Ask");
  await page.getByLabel("Question").fill("Where does Piet live?");
  await page.getByLabel("As of").fill("2026-02-03T10:15");
  await press(page, "Ask");
  await answerIs(page, "Rye");
  assert.match(await region(page, "Answer").innerText(), /3 Feb 2026, 10:15/);

  await page.goto(`${url}/#explore?space=paste&name=Piet`);
  await press(page, "Retract: Piet lives in Rye");
  await region(page, "No facts").waitFor();
  await press(page, "Undo");
  await region(page, "Holds now").waitFor();
});

test("typed text outlives a move, an outage and an earlier Add, and the views recover", async (context) => {
  const page = await open(context, "#explore?space=drafts");
  const text = page.getByLabel("Text", { exact: true });
  await text.fill("Ann sings.");
  await visit(page, "Status");
  await region(page, "Node").getByText("Ready").waitFor();
  await page.getByRole("link", { name: "default" }).focus();
  await page.route(/\/v1\//, (route) => route.abort());
  await region(page, "Node").getByText("Down").waitFor();
  await visit(page, "Explore");
  await press(page, "Add");
  await region(page, "Add").getByText("does not answer").waitFor();
  assert.equal(await text.inputValue(), "Ann sings.");

  await page.unrouteAll();
  await region(page, "This space is empty").waitFor();
  await page.route(/documents/, async (route) => {
    if (route.request().method() === "POST") {
      assert.equal(await region(page, "Add").locator("[aria-busy]").isVisible(), true);
      await text.fill("Bob dances.");
    }
    await route.continue();
  });
  await press(page, "Add");
  await region(page, "Add").getByText("Stored").waitFor();
  assert.equal(await text.inputValue(), "Bob dances.");
  assert.deepEqual(
    (await stored("drafts")).map((document) => document.text),
    ["Ann sings."],
  );
  await page.unrouteAll({ behavior: "wait" });
});

test("a refusal outlives a move and offers its choice, and a second file of one name is asked about", async (context) => {
  const page = await open(context, "#explore?space=again");
  const choose = (name, text) => page.getByLabel("Files").setInputFiles(file(name, text));
  await choose("due.csv", "Item,Due\nRent,03/04/2026\nTax,05/06/2026\n");
  await visit(page, "Status");
  assert.match(await region(page, "Uploads").getByRole("alert").innerText(), /^due\.csv: (?!.*--)/);
  await press(page, "Day first");
  await page.getByText("Stored 1 document from due.csv").waitFor();

  await visit(page, "Explore");
  await choose("a.txt", "Ann sings.");
  await region(page, "Documents").getByRole("link", { name: "a.txt" }).click();
  await region(page, "Document").waitFor();
  await choose("a.txt", "Ann hums.");
  await press(page, "Keep both");
  await page.getByText("from a (2).txt").waitFor();
  await choose("a.txt", "Ann dances.");
  await press(page, "Replace it");
  await region(page, "Document").getByText("Ann dances.").waitFor();

  await choose("t.csv", "subject,relation,object\nAnn,owns,mill\nBob,owns,barn\n");
  await choose("t.csv", "subject,relation,object\nAnn,owns,mill\n");
  await press(page, "Replace it");
  await page.getByText("Replaced with 1 document from t.csv").waitFor();
  assert.deepEqual(
    (await stored("again")).map(({ id }) => id),
    ["a (2).txt", "a.txt", "due.csv", "t.csv:2"],
  );

  await visit(page, "Status");
  await press(page, "Drop again");
  await page.getByText("Dropped again.").waitFor();
  assert.equal(await stored("again"), undefined);
});

test("teaching ends in the console: pairs, training, the scores, and the switch", async (context) => {
  const people = ["Ada", "Bram", "Cleo", "Dov", "Edda", "Finn", "Gita", "Hugo", "Iris", "Jon", "Kai"];
  await write("lesson", ...people.map((name) => ({ text: `${name} is based in Hull.` })));
  const page = await open(context, "#teach?space=lesson");
  const question = page.getByLabel("Question");
  await question.fill("Where is Kai based?");
  await page.getByLabel("Answers").fill("Hull");
  await press(page, "Add pair");
  await question.fill("Where is Kai based?");
  await question.press("Enter");
  assert.deepEqual(await page.locator(".chip").allTextContents(), ["Hull"]);
  await page.getByText("Add 9 more pairs").waitFor();
  for (const name of people.slice(0, 10)) {
    await question.fill(`Where does ${name} live?`);
    await press(page, "It has no answer");
  }
  await page.getByRole("button", { name: "Remove" }).first().dblclick();
  await region(page, "10 pairs").waitFor();

  await press(page, "Train");
  await page.getByRole("row", { name: /^Taught \d of 9 9 of 9$/ }).waitFor({ timeout: 300_000 });
  await photograph(page, "taught");
  await press(page, "Switch to this model");
  await page.getByText("uses this model now").waitFor();
  await page.goto(`${url}/#ask?space=lesson&q=Where+does+Kai+live?`);
  assert.match(await region(page, "No answer").innerText(), /was taught/);
});

test("under Kafka the status has the stream's lag", async (context) => {
  const node = await serve(
    "--store",
    "node",
    "--model",
    "stories",
    "--kafka",
    process.env.KAFKA,
    "--topic-prefix",
    "console",
  );
  const page = await open(context, "#status", {}, node);
  await region(page, "Node").getByText("Ready").waitFor();
  await region(page, "Stream")
    .getByRole("row", { name: /^console\.facts 0 0\.0$/ })
    .waitFor();
  assert.equal(await region(page, "Lag").getByRole("heading", { level: 3 }).innerText(), "0.0 s");
});
