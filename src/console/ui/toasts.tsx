import { CircleAlert, CircleCheck } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";

interface Toast {
  message: string;
  failed?: boolean;
}

/** A failure has a reason to read. */
const SHOWN_MS = { success: 3000, failure: 10_000 };

let show: (toast: Toast) => void = () => {};

export const toast = (message: string) => show({ message });
export const toastFailure = (error: Error) => show({ message: error.message, failed: true });

/** Shows the latest toast, and has a screen reader say it. */
export function Toasts() {
  const [shown, setShown] = useState<Toast>();
  show = setShown;
  useEffect(() => {
    const timer = setTimeout(() => setShown(undefined), shown?.failed ? SHOWN_MS.failure : SHOWN_MS.success);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="toasts" role="status">
      {shown && (
        <p class="toast" data-failed={shown.failed}>
          {shown.failed ? <CircleAlert /> : <CircleCheck />}
          {shown.message}
        </p>
      )}
    </div>
  );
}
