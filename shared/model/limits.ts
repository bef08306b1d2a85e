const MEGABYTE = 1024 * 1024;

/** What keeps any one rule, file or client from exhausting the server (G12). */
export const DEFAULT_LIMITS = {
  documentBytes: 2 * MEGABYTE,
  lines: 5_000,
  importBytes: 200 * MEGABYTE,
  importRows: 1_000_000,
  chainDepth: 32,
  processRepeats: 8_192,
  runsCaused: 100_000,
  ruleSteps: 1_000_000,
  queryResults: 100_000,
};

export type Limits = Readonly<typeof DEFAULT_LIMITS>;

export const MAX_RULE_NESTING = 64;
