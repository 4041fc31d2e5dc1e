import { useQuery } from "@tanstack/preact-query";
import type { Errata, Input as RouteInput } from "errata/client";
import { useState } from "preact/hooks";
import { useSession } from "../../api/session.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { Input, Select } from "../../ui/fields.tsx";
import { KNOWN_DOMAINS } from "../../ui/filters.tsx";
import { count } from "../../ui/format.ts";
import { Loaded, Notice, Sentences } from "../../ui/states.tsx";
import { toast } from "../../ui/toasts.tsx";

/** By extension, since browsers name these types differently, or not at all. */
const MEDIA_TYPES = {
  ".csv": "text/csv",
  ".tsv": "text/tab-separated-values",
  ".txt": "text/tab-separated-values",
  ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  ".json": "application/json",
  ".jsonl": "application/x-ndjson",
  ".ndjson": "application/x-ndjson",
  ".yaml": "application/yaml",
  ".yml": "application/yaml",
  ".md": "text/markdown",
  ".zip": "application/zip",
};

/** The largest file, on a slow line. */
const TIMEOUT_MS = 600_000;

type Options = RouteInput<"POST /import">;

function send(api: Errata, file: File | undefined, options: Options) {
  const [, mediaType] = Object.entries(MEDIA_TYPES).find(([end]) => file?.name.toLowerCase().endsWith(end)) ?? [];
  if (!file || !mediaType) {
    const kind = /\.\w+$/.exec(file?.name ?? "")?.[0] ?? "Such";
    throw new Error(`${kind} files cannot be imported. Save it as one of ${Object.keys(MEDIA_TYPES).join(", ")}.`);
  }
  return api.call("POST /import", options, { upload: { mediaType, body: file }, timeoutMs: TIMEOUT_MS });
}

export function ImportFile({ onClose }: { onClose: () => void }) {
  const [file, setFile] = useState<File>();
  const [options, setOptions] = useState<Options>({});
  return (
    <FormDialog
      wide
      title="Import corrections"
      action="Import"
      write={(api) => send(api, file, options)}
      onDone={({ imported }) => toast(`Imported ${count(imported, "correction")}.`)}
      onClose={onClose}
    >
      <Input
        label="File"
        type="file"
        required
        accept={Object.keys(MEDIA_TYPES).join(",")}
        onChange={({ currentTarget }) => setFile(currentTarget.files?.[0])}
        hint="A sheet (.xlsx or CSV) with the columns question and answer, or wrong and correct. Or JSON, YAML, Markdown, or a zipped MemoSprout folder. Up to 50 MB."
      />
      <div class="columns">
        <Input
          label="Domain"
          list={KNOWN_DOMAINS}
          hint="For rows that name none."
          onChange={({ currentTarget }) => setOptions({ ...options, domain: currentTarget.value })}
        />
        <Select
          label="Dates such as 01/02/2027"
          options={{ "": "Refuse if unclear", dmy: "Day first", mdy: "Month first" }}
          onChange={({ currentTarget }) =>
            setOptions({ ...options, dateOrder: currentTarget.value as Options["dateOrder"] })
          }
        />
      </div>
      {file && <Preview file={file} options={options} />}
    </FormDialog>
  );
}

function Preview({ file, options }: { file: File; options: Options }) {
  const { api } = useSession();
  const dryRun = useQuery({
    queryKey: ["dry run", file.name, file.lastModified, file.size, options],
    queryFn: async () => send(api, file, { ...options, dryRun: "true" }),
    // As costly as the import itself, so it is never refreshed.
    staleTime: "static",
    gcTime: 0,
  });
  return (
    <Loaded query={dryRun}>
      {({ imported, skipped, ignoredColumns = [], warnings = [] }) => {
        const remarks = [...ignoredColumns.map((name) => `The column “${name}” is ignored.`), ...warnings];
        return (
          <Notice tone={remarks.length > 0 ? "warn" : "good"} title={`${count(imported, "correction")} to import`}>
            <p>
              {skipped > 0 && `${count(skipped, "row is", "rows are")} already stored. `}
              Rows without a status go into service at once.
            </p>
            {remarks.length > 0 && <Sentences items={remarks} />}
          </Notice>
        );
      }}
    </Loaded>
  );
}
