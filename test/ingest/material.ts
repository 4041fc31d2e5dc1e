export const POLICY =
  "Every employee gets 15 days of annual leave a year. Unused days carry over until the end of March, and managers approve requests within a week.";

export const article = (text = POLICY, { title = "Leave policy", aside = "Buy socks" } = {}) => `<!doctype html>
<html><head><title>${title}</title><script>window.tracker = 1;</script></head><body>
<nav><a href="/">Home</a> <a href="/about">About us</a></nav>
<article><h1>${title}</h1><p>${text}</p><p>${"Ask the people team about anything that this page leaves open, and they will answer. ".repeat(7)}</p>
<p>See <a href="forms/request.html">the form</a> or <a href="javascript:alert(1)">this</a>.</p>
<table><tr><th>Years</th><th>Extra days</th></tr><tr><td>5</td><td>2</td></tr></table></article>
<aside>${aside}</aside></body></html>`;

/** A PDF with a page for each list of lines. A line is its text, or `[text, size]`. */
export function pdfOf(...pages) {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ...pages.flatMap((lines, at) => {
      const shown = lines
        .map((line) => [line].flat())
        .map(([text, size = 10]) => `/F ${size} Tf 0 -${size * 1.2} Td (${text}) Tj`);
      const stream = `BT 40 800 Td ${shown.join("\n")} ET`;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 900 842] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * at} 0 R >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(
    `${file}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF`,
  );
}
