import type { Errata, Input } from "errata/client";
import { FormDialog } from "../../ui/dialog.tsx";
import { Select } from "../../ui/fields.tsx";

const FORMATS = { csv: "CSV", jsonl: "JSON Lines", markdown: "Markdown", zip: "Zipped folder, with history" };

type Options = Input<"GET /export">;

async function download(api: Errata, options: Options): Promise<void> {
  const response = await api.call("GET /export", options);
  const link = document.createElement("a");
  link.download = response.headers.get("content-disposition")?.match(/filename="?([^";]+)/)?.[1] ?? "";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  URL.revokeObjectURL(link.href);
}

export function ExportFile({ domain, status, onClose }: Options & { onClose: () => void }) {
  return (
    <FormDialog
      title="Export corrections"
      action="Export"
      write={(api, values) => download(api, { domain, status, format: values.text("format") as Options["format"] })}
      onClose={onClose}
    >
      <Select
        label="Format"
        name="format"
        options={FORMATS}
        hint={`Every ${status ?? ""} correction${domain ? ` in ${domain}` : ""}, whatever the search.`}
      />
    </FormDialog>
  );
}
