// Loaded by the sandbox's thread as it is, which is why it is not TypeScript.
import { parse } from 'acorn';
import { ancestor } from 'acorn-walk';

/** @import { AnyNode, Function as FunctionNode, Token } from 'acorn' */
/** @typedef {{ start: number, end: number, text: string }} Edit */

/** The prelude defines `__watched`. */
const [OPENING, CLOSING] = ['__watched((', ')(...__inputs))'];

/** @type {(position: number, text: string) => Edit} */
const insertion = (position, text) => ({ start: position, end: position, text });

/**
 * Makes each async function show its promise to the prelude, since QuickJS tells nobody of a
 * rejection that goes unhandled. The function becomes a plain one around an async arrow, which
 * shares its `this`, `arguments` and `super`. Every line keeps its number.
 * @param {string} source
 */
export function watchAsync(source) {
  /** @type {Token[]} */
  const tokens = [];
  const program = parse(source, { ecmaVersion: 'latest', onToken: tokens });
  const places = new Map(tokens.map(({ start }, place) => [start, place]));

  /** @type {(node: { start: number }, offset: number) => Token} */
  const tokenFrom = ({ start }, offset) =>
    /** @type {Token} */ (tokens[Number(places.get(start)) + offset]);

  /** @type {(node: FunctionNode, method?: AnyNode) => Edit[]} */
  const editsFor = (node, method) => {
    if (node.type === 'ArrowFunctionExpression') {
      return [insertion(node.start, `(...__inputs) => ${OPENING}`), insertion(node.end, CLOSING)];
    }
    const isStatic = method?.type === 'MethodDefinition' && method.static;
    const { start, end } = tokenFrom(method ?? node, isStatic ? 1 : 0);
    const parameters = method ? node : tokenFrom(node, node.id ? 3 : 2);
    return [
      { start, end, text: '' },
      insertion(parameters.start, `(...__inputs) { return ${OPENING}async `),
      insertion(tokenFrom(node.body, -1).end, ' =>'),
      insertion(node.end, `${CLOSING}; }`),
    ];
  };

  /** @type {Edit[]} */
  const edits = [];
  // Inner functions come first, and so are closed first.
  ancestor(program, {
    Function(node, _state, path) {
      if (!node.async || node.generator) return;
      const parent = /** @type {AnyNode} */ (path.at(-2));
      const isMethod =
        parent.type === 'MethodDefinition' || (parent.type === 'Property' && parent.method);
      edits.push(...editsFor(node, isMethod && parent.value === node ? parent : undefined));
    },
  });
  return edited(source, edits);
}

/** @type {(source: string, edits: Edit[]) => string} */
function edited(source, edits) {
  let result = '';
  let copied = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    result += source.slice(copied, start) + text;
    copied = end;
  }
  return result + source.slice(copied);
}
