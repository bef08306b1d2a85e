/** Text as an expression spells it. Braces are escaped too, or a filter would read them as its own. */
export function quoted(text: string): string {
  return `"${text.replace(/["\\]|\{(?=\{)|(?<=\{)\{/g, '\\$&')}"`;
}
