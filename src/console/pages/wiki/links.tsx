import { useLocation } from "wouter-preact";
import { useRead } from "../../api/queries.ts";
import { useSession } from "../../api/session.ts";
import { Graph } from "../../ui/graph.tsx";
import { Loaded } from "../../ui/states.tsx";
import { type InVault, pageHref } from "./address.ts";

export function Links({ vaultId }: InVault) {
  const { isAdmin: allSubjects } = useSession();
  const query = useRead("GET /vaults/:vaultId/graph", { vaultId, allSubjects });
  const [, navigate] = useLocation();
  return (
    <Loaded query={query}>
      {({ nodes, edges }) => (
        <Graph
          label="Pages and their links"
          nodes={nodes.map(({ path, title }) => ({ id: path, label: title }))}
          edges={edges}
          onSelect={(path) => navigate(pageHref(vaultId, path))}
        />
      )}
    </Loaded>
  );
}
