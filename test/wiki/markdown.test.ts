import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withCitations } from "../../src/memory/wiki/markdown/citations.ts";
import { markdownLink } from "../../src/memory/wiki/markdown/links.ts";
import { parsePage } from "../../src/memory/wiki/markdown/parse.ts";
import { passagesOf, readPassage } from "../../src/memory/wiki/markdown/split.ts";
import { pagePath, pathKey, slugOf } from "../../src/memory/wiki/path.ts";
import { resolverFor } from "../../src/memory/wiki/resolve.ts";

const SEEDED = { seed: 7, numRuns: 200 };
const targetsIn = (text) =>
  parsePage(text).links.map(({ target, anchor }) => (anchor ? `${target}#${anchor}` : target));

describe("links", () => {
  test.each([
    ["[[A]], [[B|bee]], [[C#Part#Detail|see]], [[D#^b1]] and ![[e.png|300]]", ["A", "B", "C#Detail", "D#^b1", "e.png"]],
    ["| x | y |\n|---|---|\n| [[A\\|a]] | [[B|b]] |", ["A", "B"]],
    [
      "[a](Caf%C3%A9%20menu.md#Hot%20drinks) [b](<with space.md>) [c](100%.md)",
      ["Café menu.md#Hot drinks", "with space.md", "100%.md"],
    ],
    ["[text][ref]\n\n[ref]: ../up.md", ["../up.md"]],
    ['---\nrelated:\n  - "[[A]]"\nsources:\n  - resource: /b.md\n---\n', ["A", "/b.md"]],
    ["Said so.[^1] And so.[^2]\n\n[^1]: Handbook\n[^2]: [[A]]", ["A"]],
    ["`[[A]]` and `[b](b.md)`\n\n```\n[[C]]\n```\n\n    [[D]]\n\n<!-- [[E]] -->\n\n\\[[F]]", []],
    ["[w](https://example.com/a.md) [m](mailto:a@example.com) [[1]](https://example.com) [[1, 2], [3]]", []],
  ])("in %j", (text, targets) => {
    expect(targetsIn(text)).toEqual(targets);
  });

  const FILES = ["Home.md", "a/Note.md", "a/b/Note.md", "a/index.md", "c/Cafe\u0301.md", "c/v1.2.md", "img/x.png"].map(
    (path) => ({ path, pathKey: pathKey(path), aliases: path === "Home.md" ? ["Start"] : [] }),
  );

  test.each([
    ["Home.md", "[[note]]", "a/Note.md"],
    ["a/b/Note.md", "[[Note]]", "a/b/Note.md"],
    ["Home.md", "[[b/NOTE]]", "a/b/Note.md"],
    ["Home.md", "[[CAFÉ]]", "c/Cafe\u0301.md"],
    ["Home.md", "[[v1.2]]", "c/v1.2.md"],
    ["Home.md", "![[x.png]]", "img/x.png"],
    ["a/Note.md", "[[start]]", "Home.md"],
    ["a/b/Note.md", "[n](../Note.md)", "a/Note.md"],
    ["a/b/Note.md", "[n](/Home.md)", "Home.md"],
    ["a/b/Note.md", "[n](c/Caf%C3%A9.md)", "c/Cafe\u0301.md"],
    ["Home.md", "[n](a\\Note.md)", "a/Note.md"],
    ["Home.md", "[n](a/)", "a/index.md"],
    ["Home.md", "[n](/docs/v2/a/Note)", "a/Note.md"],
    ["a/Note.md", "[n](/old/Home.md)", undefined],
    ["Home.md", "[n](./Note.md)", undefined],
    ["Home.md", "[n](../Home.md)", undefined],
  ])("from %s, %s leads to %s", async (from, text, to) => {
    const resolve = await resolverFor(FILES);
    expect(
      resolve(
        parsePage(text).links[0],
        FILES.find(({ path }) => path === from),
      )?.path,
    ).toBe(to);
  });

  test("that we write lead to their page, whatever its title and path", () => {
    const name = fc.string({ unit: fc.constantFrom(..."a é%20#?&()[]<>`*_\"'|!;"), minLength: 1 });
    fc.assert(
      fc.property(fc.string(), name, (title, each) => {
        const path = `a${each.replace(/ +/g, " ")}.md`;
        expect(targetsIn(markdownLink(title, path))).toEqual([path]);
      }),
      SEEDED,
    );
  });
});

describe("front matter", () => {
  test.each([
    ["\uFEFF---\r\ntitle: 0042\r\n---\r\n# Other\r\n", "0042", false],
    ["# *Opening* heading\n", "Opening heading", false],
    ["---\ntype: Table\n---\n# Schema\n", "name", false],
    ["---\nA rule, a line and a rule\n---\n", "name", false],
    ["---\n---\ntext", "name", false],
    ["---\n# only a comment\n---\ntext", "name", false],
    ['---\ntitle: "a\\0b"\n---\n', "a b", false],
    ["---\ntitle: a: b\n---\n# Opening\n", "Opening", true],
    ["---\ntitle: &a Same\nname: *a\n---\n", "Same", false],
    ["---\ntags: &a [*a]\n---\n# Opening\n", "Opening", true],
  ])("of %j gives the title %j", (content, title, isBroken) => {
    const page = parsePage(content, "folder/name.md");
    expect([page.title, "fault" in page]).toEqual([title, isBroken]);
  });

  test("takes a citation, and keeps every other line", () => {
    const page =
      "---\r\n# why\r\nsources:\r\n- resource: a\r\n  hash: old\r\n  author: team:x\r\nzip: 0042\r\n---\r\nText\r\n";
    const cited = withCitations(page, [
      { ref: "a", hash: "1e3" },
      { ref: "b", hash: "2" },
    ]);
    expect(cited).toMatch(/^---\r\n# why\r\nsources:.*author: team:x.*\r\nzip: 0042\r\n---\r\nText\r\n$/s);
    expect(parsePage(cited).citations).toEqual([
      { ref: "a", hash: "1e3" },
      { ref: "b", hash: "2" },
    ]);
  });
});

test("passages hold every word of a long page, each under its headings", () => {
  const words = Array.from({ length: 3000 }, (_, at) => `w${at}`);
  const page = parsePage(`# Top\n\n## Part\n\n${words.join(" ")}\n\n\`\`\`\n# no heading\n\`\`\`\n`);
  const passages = passagesOf("a.md", page).map(readPassage);
  expect(new Set(passages.map(({ heading }) => heading))).toEqual(new Set(["Top › Part"]));
  expect(passages.flatMap(({ text }) => text.match(/w\d+/g) ?? [])).toEqual(words);
  expect(Math.max(...passages.map(({ text }) => text.length))).toBeLessThanOrEqual(1200);
});

test.each([
  "../a",
  "a/../../b",
  "/etc/a",
  "C:/a",
  "a\\b",
  "a//b",
  ".obsidian/a",
  "a/.. /b",
  "a\0",
  "",
  "é".repeat(200),
])("%j is no path of a page", (path) => {
  expect(pagePath.safeParse(path).success).toBe(false);
});

test("any title gives a path", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 300, size: "max" }), (title) => {
      expect(pagePath.safeParse(slugOf(title)).success).toBe(true);
    }),
    SEEDED,
  );
});
