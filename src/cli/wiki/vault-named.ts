import type { Command } from "commander";
import type { Errata } from "../../client/index.ts";
import { collect, FULL_PAGE } from "../../client/lists.ts";
import { connect } from "../connect.ts";
import { UsageError } from "../failure.ts";

export function allVaults(errata: Errata) {
  return collect(errata.pages("GET /vaults", { limit: FULL_PAGE }), (page) => page.vaults);
}

/** A client, and the vault that has this id or name. */
export async function openVault(command: Command, given: string): Promise<{ errata: Errata; vaultId: string }> {
  const errata = connect(command);
  const vaults = await allVaults(errata);
  const withId = vaults.filter(({ vaultId }) => vaultId === given);
  const ids = (withId.length > 0 ? withId : vaults.filter(({ name }) => name === given)).map((each) => each.vaultId);
  const [vaultId, another] = ids;
  if (!vaultId)
    throw new UsageError(`There is no vault ${given}. \`errata wiki list\` shows them, and \`init\` makes one.`);
  if (another) throw new UsageError(`Several vaults are called ${given}. Give an id: ${ids.join(", ")}.`);
  return { errata, vaultId };
}
