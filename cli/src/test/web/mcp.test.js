import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { addKey, command, serve } from "./service.js";

async function connect(context, transport) {
  const client = new Client({ name: "test", version: "1" });
  // The client's own limit of a minute would make this a test of the machine's speed.
  const request = client.request.bind(client);
  client.request = (message, schema, options) => request(message, schema, { ...options, timeout: 600_000 });
  await client.connect(transport);
  context.after(() => client.close());
  const call = async (name, given) => {
    const result = await client.callTool({ name, arguments: given });
    return `${result.isError ? "Error: " : ""}${result.content[0].text}`;
  };
  return { client, call };
}

function overHttp(url, key) {
  return new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers: { Authorization: `Bearer ${key}` } },
  });
}

async function usesEveryTool({ client, call }) {
  const { tools } = await client.listTools();
  assert.deepEqual(
    tools.map((tool) => tool.name),
    ["remember", "ask", "context", "search", "facts", "retract", "forget"],
  );
  assert.deepEqual(
    tools.filter(({ annotations }) => annotations.destructiveHint).map(({ name }) => name),
    ["retract", "forget"],
  );
  assert.deepEqual(
    tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name),
    ["ask", "context", "search", "facts"],
  );
  await client.ping();

  assert.equal(
    await call("remember", { id: "a/../b", time: "2026-01-05", text: "Team Orchid owns billing." }),
    "Remembered as [a/../b].",
  );
  await call("remember", { id: "new", time: "2026-06-01", text: "Team Atlas took over billing." });
  await call("remember", { text: "I live\nin Zürich.", speaker: "Zoë" });
  const question = "Who owns billing?";
  assert.match(
    await call("ask", { question }),
    /^Team Atlas .*\n {2}2026-06-01 Team Atlas took over billing\. {2}\[new\]/,
  );
  assert.match(await call("ask", { question, as_of: "2026-03-01" }), /^Team Orchid/);
  assert.match(
    await call("ask", { question: "Where does Zoë live?" }),
    /^Zürich .*\n {2}[\d-]{10} Zoë: I live in Zürich\./,
  );
  const hit = await call("search", { query: "orchid AND (", limit: 1 });
  assert.match(hit, /^\d{4}-\d\d-\d\d Team Orchid owns billing\. {2}\[a\/\.\.\/b]$/);
  assert.match(await call("context", { question: "Who owns billing?" }), /, a\/\.\.\/b] Team Orchid owns billing\.$/m);
  assert.match(await call("facts", { name: "team orchid" }), /^No fact that holds/);
  assert.match(
    await call("facts", { name: "billing", history: true }),
    /^No longer so:\n\(Team Orchid, owns, billing\) {2}2026-01-05 .*\n {2}Until 2026-06-01 /m,
  );
  // The client holds each result to its tool's output schema.
  const { structuredContent } = await client.callTool({
    name: "search",
    arguments: { query: "Zürich", speaker: "Zoë" },
  });
  assert.deepEqual(
    structuredContent.hits.map(({ speaker }) => speaker),
    ["Zoë"],
  );
  assert.equal(await call("retract", { subject: "Zoë", relation: "live in", object: "Zürich" }), "Retracted.");
  assert.match(await call("ask", { question: "Where does Zoë live?" }), /^No answer/);
  assert.match(await call("search", { query: "a", user: "ann" }), /^Error: .*no argument "user"/);

  assert.equal(await call("forget", { id: "new" }), "Forgot [new].");
  assert.equal(await call("forget", { id: "new" }), "There was no [new].");
  assert.match(await call("ask", { question }), /^Team Orchid/);

  assert.match(await call("ask", {}), /^Error: .*needs a "question"/);
  assert.match(await call("search", { query: "a", limit: 1000 }), /^Error: .*from 1 to 100/);
  assert.match(await call("remember", { text: "Hello.", time: "soon" }), /^Error: .*soon/);
  await assert.rejects(call("dream", {}), /Unknown tool/);
  await assert.rejects(client.listPrompts(), { code: -32601 });
}

test("over standard input and output", async (context) => {
  await usesEveryTool(await connect(context, new StdioClientTransport(command("mcp", "--store", "own"))));
});

test("users stay apart, a retry does not double, and a repeat is the latest", async (context) => {
  const { client, call } = await connect(
    context,
    new StdioClientTransport(command("mcp", "--store", "users", "--users")),
  );
  await client.listTools();
  const user = "Tom";
  const first = await call("remember", { user, text: "I live in Porto." });
  assert.equal(await call("remember", { user, text: "I live in Porto." }), first);
  await call("remember", { user, text: "I live in Oslo." });
  assert.match(await call("ask", { user, question: "Where does Tom live?" }), /^Oslo/);
  await call("remember", { user, text: "I live in Porto." });

  assert.match(await call("ask", { user, question: "Where does Tom live?" }), /^Porto .*\n.*\nProgram/);
  assert.match(await call("facts", { user, name: "Tom" }), /^\(Tom, live in, Porto\) [^\n]*$/);
  assert.deepEqual((await call("facts", { user, name: "Tom", history: true })).match(/^\(.*?\)/gm), [
    "(Tom, live in, Porto)",
    "(Tom, live in, Oslo)",
    "(Tom, live in, Porto)",
  ]);
  assert.match(await call("remember", { user: "", text: "My PIN is 4321." }), /^Error: .*must not be empty/);
  assert.match(
    await call("remember", { user, id: "engram:note/expiry", text: "x", metadata: { seconds: 1 } }),
    /^Error: .*Engram's own/,
  );
  assert.match(await call("facts", { user: "tom", name: "Tom" }), /^Nothing has been remembered/);
});

test("over HTTP, with keys, and through a store that the service holds", async (context) => {
  const [writer, reader] = [addKey("writer", "write", "team,user-ann"), addKey("reader", "read", "team")];
  const url = await serve("--keys", "keys.jsonl");
  await usesEveryTool(await connect(context, overHttp(`${url}/mcp/team`, writer)));

  const { call } = await connect(context, overHttp(`${url}/mcp/team`, reader));
  assert.match(await call("ask", { question: "Who owns billing?" }), /^Team Orchid/);
  assert.match(await call("remember", { text: "Hello." }), /^Error: .*write right/);
  assert.match(await call("forget", { id: "a/../b" }), /^Error: .*write right/);
  const anyUser = await connect(context, overHttp(`${url}/mcp`, writer));
  assert.match(await anyUser.call("remember", { text: "Hello.", user: "ann" }), /^Remembered/);
  assert.match(
    await anyUser.call("search", { query: "hello", user: "bob" }),
    /^Error: .*read right on the space "user-bob"/,
  );
  assert.match(await anyUser.call("search", { query: "hello" }), /^Error: .*read right on the space "default"/);
  await assert.rejects(connect(context, overHttp(`${url}/mcp/team`, "wrong")), { code: 401 });

  const beside = await connect(
    context,
    new StdioClientTransport({ ...command("mcp", "--space", "team", "--read-only"), env: { ENGRAM_KEY: writer } }),
  );
  assert.match(await beside.call("ask", { question: "Who owns billing?" }), /^Team Orchid/);
  assert.match(await beside.call("forget", { id: "a/../b" }), /^Error: .*read-only/);
});
