import { LoaderCircle, type LucideIcon } from "lucide-preact";
import type { ComponentProps } from "preact";

export interface ButtonProps extends Omit<ComponentProps<"button">, "icon"> {
  tone?: "primary" | "danger" | "quiet";
  icon?: LucideIcon;
  busy?: boolean;
  /** The key that does the same. `useHotkeys` binds it. */
  hotkey?: string;
}

export function Button({ tone, icon: Icon, busy, hotkey, disabled, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class="button"
      data-tone={tone}
      disabled={disabled || busy}
      aria-keyshortcuts={hotkey}
      {...rest}
    >
      {busy ? <LoaderCircle class="spin" /> : Icon && <Icon />}
      {children}
      {hotkey && (
        <span class="keycap" aria-hidden="true">
          {hotkey}
        </span>
      )}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string; icon: LucideIcon }) {
  return <Button class="button square" tone="quiet" aria-label={label} title={label} {...rest} />;
}
