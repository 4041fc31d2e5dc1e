import { Copy } from "lucide-preact";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { toast, toastFailure } from "./toasts.tsx";

export function Secret({ label, value }: { label: string; value: string }) {
  const copy = () => navigator.clipboard.writeText(value).then(() => toast("Copied."), toastFailure);
  return (
    <div class="secret">
      <input readOnly aria-label={label} value={value} onFocus={(event) => event.currentTarget.select()} />
      {/* Browsers offer the clipboard only over HTTPS and on localhost. */}
      {isSecureContext && (
        <Button icon={Copy} onClick={copy}>
          Copy
        </Button>
      )}
    </div>
  );
}

export function SecretDialog({ title, value, onClose }: { title: string; value: string; onClose: () => void }) {
  return (
    <Dialog title={title} onClose={onClose}>
      <p class="muted">Copy it now. It is shown only this once.</p>
      <Secret label={title} value={value} />
      <footer class="row end">
        <Button tone="primary" onClick={onClose}>
          Done
        </Button>
      </footer>
    </Dialog>
  );
}
