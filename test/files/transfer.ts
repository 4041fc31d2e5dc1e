import { zipSync } from "fflate";
import { MEDIA_TYPES } from "../../src/memory/corrections/files/formats/formats.ts";

export const upload = (client, format, file, query = "") =>
  client.send("POST", `/v1/import${query}`, file, { "content-type": MEDIA_TYPES[format][0] });

export const importing = (client, format, file, query = "") =>
  client.post(`/v1/import${query}`, file, { "content-type": MEDIA_TYPES[format][0] });

export const exporting = async (client, format, query = "") =>
  (await client.send("GET", `/v1/export?format=${format}${query}`)).bytes;

export const stored = async (client) => (await client.get("/corrections")).corrections;

export const asLines = (...rows) => rows.map((row) => JSON.stringify(row)).join("\n");

export const zipped = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)])));
