import type { Command } from "commander";
import type { Progress } from "../../platform/models/download.ts";
import type { LocalModel } from "../../platform/models/local-model.ts";
import { megabytes, present, withProgress, writeLines } from "../terminal.ts";

export function modelCommands(program: Command): void {
  program
    .command("models")
    .description("the local models")
    .command("download")
    .description("fill a folder with the local models, for a server that has no internet")
    .argument("[folder]", "default: ERRATA_MODEL_DIR, or models in the data folder")
    .action(async (folder: string | undefined, _flags, command: Command) => {
      // Loaded only now, so that other commands start quickly.
      const { readConfig } = await import("../../platform/config.ts");
      const { fillFolder } = await import("../../platform/models/fill-folder.ts");
      // No other setting matters here, so none can stand in the way.
      const { HF_ENDPOINT, ERRATA_DATA_DIR, ERRATA_MODEL_DIR } = process.env;
      const config = readConfig({ HF_ENDPOINT, ERRATA_DATA_DIR, ERRATA_MODEL_DIR: folder ?? ERRATA_MODEL_DIR });
      await withProgress("Checking the models", (update) =>
        fillFolder(config, (repository, progress) => update(downloading(repository, progress))),
      );
      present(command, { folder: config.modelDir }, ({ folder }) => [
        `The local models are in ${folder}. Name that folder, or a copy of it, in ERRATA_MODEL_DIR.`,
      ]);
    });
}

/** Tells the person who started the server of downloads and failures. A model that simply loads is no news. */
export function announceModels(models: readonly LocalModel[]): void {
  for (const model of models) {
    let latest: string | undefined;
    const say = (line: string) => {
      if (line !== latest) writeLines(process.stdout, [line]);
      latest = line;
    };
    model.on("progress", (progress) => say(downloading(`the ${model.name}`, progress)));
    model.on("failed", (reason) => say(`The ${model.name} failed, and will be tried again. ${reason}`));
    model.on("ready", () => latest && say(`The ${model.name} is ready.`));
  }
}

function downloading(what: string, { bytes, totalBytes }: Progress): string {
  return `Downloading ${what}: ${Math.floor((100 * bytes) / totalBytes)}% of ${megabytes(totalBytes)}`;
}
