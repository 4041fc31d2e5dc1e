// Reading a page can take seconds, so it has a thread of its own, which can be stopped.
import { parentPort } from "node:worker_threads";
import { extractAll, extractArticle } from "./extract.ts";

export interface Task {
  html: string;
  part: "all" | "article";
}

parentPort?.on("message", ({ html, part }: Task) =>
  parentPort?.postMessage(part === "all" ? extractAll(html) : extractArticle(html)),
);
parentPort?.postMessage("ready");
