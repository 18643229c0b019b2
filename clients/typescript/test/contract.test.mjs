// It is run outside the checkout, beside the installed package.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Engram, userSpace } from "engram-client";

const cases = JSON.parse(
  readFileSync(process.env.ENGRAM_CONTRACT_CASES, "utf8").replaceAll("$", "ts").replaceAll("as_of", "asOf"),
);

/** An object may have further fields. A string that starts with ~ is a part of the one found. */
function check(found, expected) {
  if (expected !== null && typeof expected === "object") {
    assert.equal(found.length, expected.length, JSON.stringify(found));
    for (const [name, value] of Object.entries(expected)) {
      check(found[name], value);
    }
  } else if (String(expected).startsWith("~")) {
    assert.ok(found.includes(expected.slice(1)), found);
  } else {
    assert.equal(found, expected);
  }
}

for (const [name, steps] of Object.entries(cases)) {
  test(name, async () => {
    const client = new Engram(process.env.ENGRAM_CONTRACT_URL);
    for (const { call, with: given, times, options, fails, count, gives } of steps) {
      const first = times ? Array(times).fill(given).flat() : given;
      const found = client[call](...[first, options].filter((argument) => argument !== undefined));
      if (fails) {
        await assert.rejects(found, new RegExp(fails));
        continue;
      }
      const result = await found;
      if (gives !== undefined) {
        check(result, gives);
      }
      if (count !== undefined) {
        assert.equal(result.length, count);
      }
    }
  });
}

test("a user who is undefined or misspelt gets no one else's space", async () => {
  const client = new Engram(process.env.ENGRAM_CONTRACT_URL);
  await assert.rejects(client.search("tea", { user: undefined }), /must not be empty/);
  await assert.rejects(client.add("Tea.", { userId: "ann" }), /no option "userId"/);
  await assert.rejects(client.forget(), /must not be empty/);
  assert.equal(userSpace("a@b.c:d-e_f~(é"), "user-a@b.c:d-e_5ff_7e_28_c3_a9");
});
