export const VIEWS = { pages: "Pages", drafts: "Drafts", ingests: "Ingests", lint: "Lint", graph: "Graph" };

export interface InVault {
  vaultId: string;
}

export const pageHref = (vaultId: string, page: string) => `/wiki/${vaultId}?${new URLSearchParams({ page })}`;
export const draftHref = (vaultId: string, draft: string) => `/wiki/${vaultId}?view=drafts&draft=${draft}`;
