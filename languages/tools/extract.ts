import { parse } from 'svelte/compiler';
import { parseAst } from 'vite';
import { walk } from 'zimmerframe';
import { attributeTexts, fragmentTexts } from './markup-texts.ts';
import { scriptTexts, type Syntax } from './script-texts.ts';
import type { Text } from './text.ts';

const VERBATIM = new Set(['code', 'pre']);

/** A comment that keeps the statement, property or element after it out of the catalogs. */
const OPT_OUT = /(\/\/|<!--) Not translated\b.*\n\s*/g;

/** The texts for people in a component or a module, an outer one before those inside it. */
export function textsIn(source: string, file: string): Text[] {
  const tree = file.endsWith('.svelte')
    ? parse(source, { modern: true })
    : parseAst(source, { lang: 'ts' });
  const skipped = new Set([...source.matchAll(OPT_OUT)].map((it) => it.index + it[0].length));
  const texts: Text[] = [];

  walk(tree as Syntax, null, {
    _(node, { path, next, visit }) {
      if (node.type !== 'Program' && skipped.has(node.start)) return;
      // Its tag holds no text.
      if (node.type === 'Script') return void visit(node.content as Syntax);
      if (node.type === 'RegularElement' && VERBATIM.has(node.name)) return;
      if (node.type === 'Fragment') texts.push(...fragmentTexts(source, node));
      if (node.type === 'Attribute') texts.push(...attributeTexts(source, node));
      texts.push(...scriptTexts(source, node, path));
      next();
    },
  });
  return texts.sort((one, other) => one.start - other.start || other.end - one.end);
}
