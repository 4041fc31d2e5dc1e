import { Dialog } from "../../ui/dialog.tsx";

const SHORTCUTS = {
  "J K": "Next, previous",
  A: "Approve the open item, or the selected ones",
  R: "Reject the same",
  E: "Edit",
  X: "Select the open item",
  "Shift X": "Select all on this page",
  Esc: "Clear the selection, or close a dialog",
  "Ctrl Enter": "Send a form",
};

export function Shortcuts({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl class="facts">
        {Object.entries(SHORTCUTS).map(([keys, effect]) => (
          <div key={keys}>
            <dt class="tags">
              {keys.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
