export const VIEWS = {
  pages: "Pages",
  drafts: "Drafts",
  ingests: "Ingests",
  crawls: "Crawls",
  lint: "Lint",
  graph: "Graph",
};

export interface InVault {
  vaultId: string;
}

export const pageHref = (vaultId: string, page: string) => `/wiki/${vaultId}?${new URLSearchParams({ page })}`;
export const crawlHref = (vaultId: string, crawl: string) => `/wiki/${vaultId}?view=crawls&crawl=${crawl}`;
export const crawlFactsHref = (vaultId: string, crawl: string) => `${crawlHref(vaultId, crawl)}&show=facts`;
export const crawlDraftsHref = (vaultId: string, crawl: string) => `/wiki/${vaultId}?view=drafts&crawl=${crawl}`;
export const draftHref = (vaultId: string, draft: string) => `/wiki/${vaultId}?view=drafts&draft=${draft}`;
