/** The causes in history that are Docket's own words. Any other is a label from the app. */
export const CAUSES = {
  import: 'Import',
  publishing: (version: number): string => `Publishing version ${version}`,
  rescue: (by: string, action?: string): string =>
    action
      ? `${action}, from a rescue file loaded by ${by}`
      : `Saved, from a rescue file loaded by ${by}`,
};

/** Only these are translated. */
export function isOwnCause(cause: string): boolean {
  return /^Import$|^Publishing version \d+$|, from a rescue file loaded by /.test(cause);
}
