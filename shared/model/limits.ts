const MEGABYTE = 1024 * 1024;

/** What keeps any one rule, file or client from exhausting the server (G12). */
export const DEFAULT_LIMITS = {
  documentBytes: 2 * MEGABYTE,
  lines: 5_000,
  fileBytes: 100 * MEGABYTE,
  unattachedBytes: 2_048 * MEGABYTE,
  attachmentBytes: 25 * MEGABYTE,
  reportBytes: 100 * MEGABYTE,
  reportMemoryBytes: 192 * MEGABYTE,
  reportSeconds: 120,
  partialUploadDays: 14,
  unusedFileDays: 90,
  importBytes: 200 * MEGABYTE,
  importRows: 1_000_000,
  chainDepth: 32,
  processRepeats: 8_192,
  runsCaused: 100_000,
  ruleSteps: 1_000_000,
  queryResults: 100_000,
  querySeconds: 10,
  runBytes: 256 * MEGABYTE,
  lockSeconds: 15,
  subJobs: 5_000,
  crawlPages: 100_000,
  bulkIds: 10_000,
  completedRunDays: 7,
  failedRunDays: 90,
  auditDays: 400,
  callSeconds: 30,
  callBytes: 10 * MEGABYTE,
  scriptMilliseconds: 5_000,
  scriptBytes: 64 * MEGABYTE,
  scriptCalls: 100_000,
  scriptsAtOnce: 8,
  waitingRequests: 1_000,
  socketsPerUser: 1_000,
};

export type Limits = Readonly<typeof DEFAULT_LIMITS>;

export const MAX_RULE_NESTING = 64;

/** Of any request or message. Far more than the deepest rules need, and far less than the stack holds. */
export const MAX_JSON_NESTING = 1_000;
