/** A correction on a subject of its own, so that it replaces no other. */
export function newCorrection({ domain, secret, newName }) {
  const subject = newName();
  return {
    wrong: `The ${subject} fee is 12 euros`,
    correct: `The ${subject} fee is 15 euros`,
    domain,
    explanation: secret,
    source: secret,
    by: secret,
    subject: secret,
  };
}

export const storeCorrection = (owner, more = {}) =>
  owner.api.post("/v1/correct", { ...newCorrection(owner), ...more });

export const activeId = async (owner) => ({ id: (await storeCorrection(owner)).correctionId });

export const suggestedId = async (owner) => ({ id: (await storeCorrection(owner, { role: "customer" })).correctionId });

/** A request for a list: it stores something to be listed, and has no input. */
export const after = (store) => async (owner) => {
  await store(owner);
  return {};
};
