import type { Command } from "commander";
import type { Errata, Reply } from "../../client/index.ts";
import { FULL_PAGE } from "../../client/lists.ts";
import { connect } from "../connect.ts";
import { UsageError } from "../failure.ts";

type Vault = Reply<"GET /vaults">["vaults"][number];

export async function allVaults(errata: Errata): Promise<Vault[]> {
  const vaults: Vault[] = [];
  for await (const page of errata.pages("GET /vaults", { limit: FULL_PAGE })) vaults.push(...page.vaults);
  return vaults;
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
