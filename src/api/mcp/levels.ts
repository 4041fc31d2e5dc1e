export const LEVELS = ["agent", "read", "write", "full"] as const;

/** Which tools a connection is offered. The key's role narrows every level. */
export type Level = (typeof LEVELS)[number];

export const DEFAULT_LEVEL: Level = "agent";
