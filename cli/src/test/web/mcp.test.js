import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { addKey, command, serve } from "./service.js";

async function connect(context, transport) {
  const client = new Client({ name: "test", version: "1" });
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
    ["remember", "ask", "context", "search", "facts", "forget"],
  );
  await client.ping();

  assert.equal(
    await call("remember", { id: "a/../b", time: "2026-01-05", text: "Team Orchid owns billing." }),
    "Remembered as [a/../b].",
  );
  await call("remember", { id: "new", time: "2026-06-01", text: "Team Atlas took over billing." });
  await call("remember", { text: "I live\nin Zürich.", speaker: "Zoë" });
  const question = "Who owns billing?";
  assert.match(await call("ask", { question }), /^Team Atlas .*\n {2}Team Atlas took over billing\. {2}\[new\]/);
  assert.match(await call("ask", { question, as_of: "2026-03-01" }), /^Team Orchid/);
  assert.match(await call("ask", { question: "Where does Zoë live?" }), /^Zürich .*\n {2}I live in Zürich\./);
  const hit = await call("search", { query: "orchid AND (", limit: 1 });
  assert.match(hit, /^\d{4}-\d\d-\d\d Team Orchid owns billing\. {2}\[a\/\.\.\/b]$/);
  assert.match(await call("context", { question: "Who owns billing?" }), /, a\/\.\.\/b] Team Orchid owns billing\.$/m);
  assert.match(await call("facts", { name: "team orchid" }), /^2026-01-05 \(Team Orchid, owns, billing\)/m);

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

test("over HTTP, with keys, and through a store that the service holds", async (context) => {
  const [writer, reader] = [addKey("writer", "write", "team"), addKey("reader", "read", "team")];
  const url = await serve("--keys", "keys.jsonl");
  await usesEveryTool(await connect(context, overHttp(`${url}/mcp/team`, writer)));

  const { call } = await connect(context, overHttp(`${url}/mcp/team`, reader));
  assert.match(await call("ask", { question: "Who owns billing?" }), /^Team Orchid/);
  assert.match(await call("remember", { text: "Hello." }), /^Error: .*write right/);
  assert.match(await call("forget", { id: "a/../b" }), /^Error: .*write right/);
  await assert.rejects(connect(context, overHttp(`${url}/mcp`, writer)), { code: 403 });
  await assert.rejects(connect(context, overHttp(`${url}/mcp/team`, "wrong")), { code: 401 });

  const beside = await connect(
    context,
    new StdioClientTransport({ ...command("mcp", "--space", "team", "--read-only"), env: { ENGRAM_KEY: writer } }),
  );
  assert.match(await beside.call("ask", { question: "Who owns billing?" }), /^Team Orchid/);
  assert.match(await beside.call("forget", { id: "a/../b" }), /^Error: .*read-only/);
});
