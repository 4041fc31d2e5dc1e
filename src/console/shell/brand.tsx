const ICON = new URL("icon.svg", import.meta.url).href;

// The page names it by a relative path, which the browser would resolve anew after each move to another depth.
document.querySelector("link[rel=icon]")?.setAttribute("href", ICON);

export function Brand() {
  return (
    <span class="brand">
      <img src={ICON} alt="" width={24} height={24} />
      Errata
    </span>
  );
}
