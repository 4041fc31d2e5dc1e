const ICON = new URL("icon.svg", import.meta.url).href;

export function Brand() {
  return (
    <span class="brand">
      <img src={ICON} alt="" width={24} height={24} />
      Errata
    </span>
  );
}
