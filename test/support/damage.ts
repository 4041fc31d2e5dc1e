import fc from "fast-check";
import { zipSync } from "fflate";

/** Set DAMAGE_RUNS to search further than the suite has time for. */
export const damageRuns = (numRuns) => ({
  seed: 8,
  numRuns: Number(process.env.DAMAGE_RUNS ?? numRuns),
  endOnFailure: true,
});

const ODD_VALUES = [
  ...["null", "true", "[]", "[null]", "{}", '{"__proto__":{"a":1}}', '""', '" "', '"constructor"', '"../a"'],
  ...["-1", "0", "0.5", "2147483648", "9007199254740993", "1e999", '"\\u0000"', '"\\ud800"', `"${"x".repeat(9000)}"`],
  ...['"0000-01-01T00:00:00Z"', '"2027-02-30"', '"9999-12-31T23:59:59-23:59"', "*a", "&a [*a]", "!!binary a"],
  `${"[".repeat(20_000)}${"]".repeat(20_000)}`,
];
const ODD_BYTES = ["\0", "\xff", "\xff\xff\xff\xff", "\0\0\0\0", "\r", "\n", '"', "\\", ",", "\n---\n", "[[", "%"];

/** What follows a name in JSON or YAML, or a cell of CSV. */
const VALUE = /(?<=": ?)(?:"(?:[^"\\]|\\.)*"|[\w.-]+)|(?<=^\w+: ).*|(?<=,)[^",\r\n]*(?=,)/gm;

/** Evenly spread, since fast-check would favour the two ends of a file. */
const below = (count) => fc.noBias(fc.nat(Math.max(0, count - 1)));

/** A valid file with its bytes cut short, dropped, repeated or overwritten somewhere. */
export function withBrokenBytes(file) {
  // In Latin-1, each byte is one character.
  const text = Buffer.from(file).toString("latin1");
  const spot = fc.tuple(below(text.length), below(200), fc.constantFrom(...ODD_BYTES));
  return fc
    .oneof(
      spot.map(([at]) => text.slice(0, at)),
      spot.map(([at, length]) => text.slice(0, at) + text.slice(at + length)),
      spot.map(([at, length]) => text.slice(0, at + length) + text.slice(at)),
      spot.map(([at, , odd]) => text.slice(0, at) + odd + text.slice(at + odd.length)),
    )
    .map((broken) => Buffer.from(broken, "latin1"));
}

/** A valid file with one value replaced, which gets further than broken syntax does. */
export function withOddValue(file) {
  const text = Buffer.from(file).toString();
  const values = [...text.matchAll(VALUE)];
  return fc.tuple(below(values.length), fc.noBias(fc.constantFrom(...ODD_VALUES))).map(([which, odd]) => {
    const { index = 0, 0: value = "" } = values[which] ?? {};
    return Buffer.from(text.slice(0, index) + odd + text.slice(index + value.length));
  });
}

export const damaged = (file) => fc.oneof(withBrokenBytes(file), { arbitrary: withOddValue(file), weight: 2 });

/** A zip of these files that is itself broken, or is sound and holds a damaged file. */
export function damagedZip(files) {
  const zip = (all) => zipSync(all, { mtime: "2026-01-01" });
  const inside = Object.entries(files).map(([path, file]) =>
    damaged(file).map((bad) => zip({ ...files, [path]: bad })),
  );
  return fc.oneof(withBrokenBytes(zip(files)), { arbitrary: fc.oneof(...inside), weight: 2 });
}
