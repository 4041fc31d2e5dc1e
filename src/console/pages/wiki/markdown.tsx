import MarkdownIt, { type Token } from "markdown-it";
import { type ComponentChild, h } from "preact";
import { useMemo } from "preact/hooks";
import { Link } from "wouter-preact";

/** Raw HTML stays text, and tokens become elements one by one, so nothing in a page is ever parsed as markup. */
const parser = new MarkdownIt({ html: false });

const FRONT_MATTER = /^\uFEFF?---\r?\n(.*?)\r?\n---(?:\r?\n|$)/s;
const WIKILINK = /!?\[\[([^[\]\n]+)\]\]/;

/** Where a link leads in the console, if it leads to a page. */
type HrefOf = (target: string) => string | undefined;

export function Markdown({ of, hrefOf }: { of: string; hrefOf: HrefOf }) {
  const [whole = "", frontMatter] = FRONT_MATTER.exec(of) ?? [];
  const tokens = useMemo(() => parser.parse(of.slice(whole.length), {}), [of]);
  return (
    <div class="markdown" dir="auto">
      {frontMatter && (
        <details>
          <summary>Front matter</summary>
          <pre>{frontMatter}</pre>
        </details>
      )}
      {render(tokens.values(), hrefOf)}
    </div>
  );
}

/** Renders up to the token that closes the current element. */
function render(tokens: Iterator<Token, undefined>, hrefOf: HrefOf): ComponentChild[] {
  const children: ComponentChild[] = [];
  for (let token = tokens.next().value; token && token.nesting !== -1; token = tokens.next().value) {
    children.push(token.nesting === 1 ? element(token, render(tokens, hrefOf), hrefOf) : leaf(token, hrefOf));
  }
  return children;
}

function element(token: Token, children: ComponentChild[], hrefOf: HrefOf): ComponentChild {
  if (token.hidden) return children;
  if (token.tag === "a") return link(String(token.attrGet("href")), children, hrefOf);
  // The console's own headings take the first two levels.
  const tag = token.tag.replace(/^h(\d)$/, (_, level) => `h${Math.min(6, Number(level) + 2)}`);
  return h(tag, { start: token.attrGet("start") }, children);
}

function leaf(token: Token, hrefOf: HrefOf): ComponentChild {
  switch (token.type) {
    case "inline":
      return render((token.children ?? []).values(), hrefOf);
    case "fence":
    case "code_block":
      return <pre>{token.content}</pre>;
    case "code_inline":
      return <code>{token.content}</code>;
    case "softbreak":
      return "\n";
    case "hardbreak":
    case "hr":
      return h(token.tag, null);
    case "image":
      // Loading it would tell its host who is reading.
      return link(String(token.attrGet("src")), `Image: ${token.content}`, hrefOf);
    default:
      return token.content.split(WIKILINK).map((part, index) => (index % 2 ? wikilink(part, hrefOf) : part));
  }
}

function wikilink(inside: string, hrefOf: HrefOf): ComponentChild {
  const [target = "", alias = target] = inside.split("|");
  return link(target, alias, hrefOf);
}

function link(target: string, text: ComponentChild, hrefOf: HrefOf): ComponentChild {
  if (/^https?:\/\//i.test(target)) {
    return (
      <a href={target} target="_blank" rel="noreferrer">
        {text}
      </a>
    );
  }
  const href = hrefOf(parser.utils.lib.mdurl.decode(target.replace(/#.*/, ""), "").trim());
  return href ? <Link href={href}>{text}</Link> : <span title={target}>{text}</span>;
}
