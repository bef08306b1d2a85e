// Renaming inside expressions, templates and filters. These work on the text, because a draft's
// sources need not parse. A use that they miss is reported as an unknown name.

const TEXT_OR_BRACES = String.raw`"[^"]*"|'[^']*'|\{\{.*?\}\}`;

/** Replaces the third group of each match, if with the second it spells the path. */
function replaceUnder(source: string, pattern: RegExp, path: string, name: string): string {
  const [owner, old] = path.split('.');
  return source.replace(pattern, (match, lead: string, under: string | undefined, found: string) =>
    (under ?? owner) === owner && found === old ? lead + name : match,
  );
}

/** Replaces the second group of each match, if that is the old name. */
function replaceName(source: string, pattern: RegExp, old: string, name: string): string {
  return source.replace(pattern, (match, lead: string, found: string) =>
    found === old ? lead + name : match,
  );
}

export function renameFieldIn(source: string, old: string, name: string): string {
  const own = /((?:\b(?:OLD|NEW)\.|(?<![\w.]))(?:F|L|REF)\[["'])(\w+)/g;
  return replaceName(source, own, old, name);
}

/** Renames a field of the type that `reference` points to. */
export function renameThroughIn(
  source: string,
  reference: string,
  old: string,
  name: string,
): string {
  const through = /(\bREF\[["'](\w+)["']\]\.(?:F|L|REF)\[["'])(\w+)/g;
  return replaceUnder(source, through, `${reference}.${old}`, name);
}

/** Both names are paths, such as `items.price`. */
export function renameColumnIn(source: string, old: string, name: string): string {
  const inLines = /((?:\bL\[["'](\w+)["']\]\[[^\]]*\]|\bSRL)\.F\[["'])(\w+)/g;
  return replaceUnder(source, inLines, old, name.split('.')[1] ?? name);
}

export function renameStatusIn(source: string, old: string, name: string): string {
  return replaceName(source, /(\bstatus(?:["']\])?\s*(?:=|<>|!=)\s*["'])([\w-]+)/g, old, name);
}

/** A filter spells fields bare, outside its texts and braces. */
export function renameInFilter(source: string, old: string, name: string): string {
  const tokens = new RegExp(String.raw`${TEXT_OR_BRACES}|\w+`, 'g');
  return source.replace(tokens, (token) => (token === old ? name : token));
}
