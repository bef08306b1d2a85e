import type { CallExpression, Literal, Node, TemplateLiteral } from 'estree';
import type { AST } from 'svelte/compiler';
import { hasWords, readsAsProse, wordingOf, type Piece, type Span, type Text } from './text.ts';

export type Syntax = (Node | AST.SvelteNode | { type: 'TSLiteralType' }) & Span;
type Quoted = (Literal | TemplateLiteral) & Span;
type Reader = 'person' | 'machine' | undefined;

/** Attributes and properties that hold text, even if it is one word in lower case. */
export const FOR_PEOPLE = /^(aria-label|alt|help|label|title|what)$/;
export const FOR_MACHINES =
  /^(accept|autocomplete|class|d|data-.*|example|font|headers|href|id|keys?|rel|style)$/;

const MACHINE_CALLS =
  /^console\.|\b(closest|endsWith|get|getChild|has|includes|MediaQuery|querySelector(All)?|RegExp|split|startsWith|stores)$/;

/** Before a string, or before a list or an object for all its values. */
const TEXT_MARK = '/* text */ ';
const KEYS_MARK = '/* text keys */ ';

function isQuoted(node: Node | Syntax): node is Quoted {
  return (
    node.type === 'TemplateLiteral' || (node.type === 'Literal' && typeof node.value === 'string')
  );
}

function piecesOf(node: Quoted): Piece[] {
  if (node.type === 'Literal') return [String(node.value)];
  return node.quasis.flatMap(({ value }, index) => [
    value.cooked ?? '',
    ...(node.expressions.slice(index, index + 1) as unknown as Span[]),
  ]);
}

function readerByName(name: string): Reader {
  if (FOR_MACHINES.test(name)) return 'machine';
  return FOR_PEOPLE.test(name) ? 'person' : undefined;
}

/** Who reads a string, where the code around it tells. */
function readerOf(source: string, node: Syntax, path: readonly Syntax[]): Reader {
  if (source.endsWith(TEXT_MARK, node.start)) return 'person';
  const parent = path.at(-1);
  const code = (part: object): string => source.slice((part as Span).start, (part as Span).end);
  const asParent = (): Reader => parent && readerOf(source, parent, path.slice(0, -1));

  switch (parent?.type) {
    case 'ImportDeclaration':
    case 'ImportExpression':
    case 'StyleDirective':
    case 'SwitchCase':
    case 'TaggedTemplateExpression':
    case 'TSLiteralType':
      return 'machine';
    case 'ArrayExpression':
    case 'ConditionalExpression':
    case 'ExpressionTag':
    case 'LogicalExpression':
    case 'ObjectExpression':
      return asParent();
    case 'Fragment':
      return 'person';
    case 'Attribute':
      return readerByName(parent.name);
    case 'Property':
      return parent.key === node ? 'machine' : (readerByName(code(parent.key)) ?? asParent());
    case 'BinaryExpression':
      return parent.operator === '+' ? undefined : 'machine';
    case 'MemberExpression':
      return parent.property === node || MACHINE_CALLS.test(code(parent)) ? 'machine' : undefined;
    case 'CallExpression':
    case 'NewExpression':
      return MACHINE_CALLS.test(code(parent.callee)) ? 'machine' : undefined;
    default:
      return undefined;
  }
}

function isPlural(node: Syntax | undefined): node is CallExpression & Span {
  if (node?.type !== 'CallExpression') return false;
  return node.callee.type === 'Identifier' && node.callee.name === 'plural';
}

/** The texts that a piece of script is: a string, the forms in a `plural()`, or marked keys. */
export function scriptTexts(source: string, node: Syntax, path: readonly Syntax[]): Text[] {
  if (isPlural(node)) {
    const [one, other] = node.arguments.filter(isQuoted) as Quoted[];
    if (!one || !other) return [];
    const wording = wordingOf(source, piecesOf(one), piecesOf(other));
    return [{ place: 'script', start: one.start, end: other.end, ...wording }];
  }
  if (node.type === 'ObjectExpression' && source.endsWith(KEYS_MARK, node.start)) {
    return node.properties.flatMap((property) => {
      if (property.type !== 'Property') return [];
      const { start, end } = property.key as unknown as Span;
      const forms = [source.slice(start, end).replace(/^'|'$/g, '')];
      return { place: 'key', start, end, forms, values: [] };
    });
  }
  if (!isQuoted(node) || isPlural(path.at(-1))) return [];

  const wording = wordingOf(source, piecesOf(node));
  const reader = readerOf(source, node, path);
  if (reader === 'machine' || !wording.forms.some(reader ? hasWords : readsAsProse)) return [];
  return [{ place: 'script', start: node.start, end: node.end, ...wording }];
}
