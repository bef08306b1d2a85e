import type { SyntaxNode } from '@lezer/common';
import type Big from 'big.js';
import type { ArithmeticOperator } from '../arithmetic';
import type { Comparator } from '../compare';
import { at, ExpressionError, type Span } from '../errors';
import { bounded, Decimal, ZERO } from '../numbers';
import { NAMED_ROOTS, type NamedRoot, SECTIONS } from '../roots';
import { suggestion } from '../suggest';
import { splitAtBraces } from './braces';
import { type Dialect, parseConcrete } from './concrete';
import { literalText, type Node, type Step, type Term } from './tree';

const ESCAPED = new Map(Object.entries({ n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' }));
const ESCAPE_OR_OPENING = /\\.|\{\{(?!\{)/gs;

/** Parses `source`, or the part of it `within` a template. Spans point into the whole source. */
export function parse(
  source: string,
  dialect: Dialect,
  within: Span = { from: 0, to: source.length },
): Node {
  const top = parseConcrete(source.slice(within.from, within.to), dialect, within.from);
  return new TreeBuilder(source, within.from).node(child(top, 0), dialect);
}

/** Turns the parser's concrete tree into the one that is compiled and checked. */
class TreeBuilder {
  constructor(
    readonly source: string,
    readonly offset: number,
  ) {}

  node(syntax: SyntaxNode, dialect: Dialect): Node {
    const span = this.#span(syntax);
    const parts = children(syntax);
    const part = (index: number): Node => this.node(child(syntax, index), dialect);
    const nodes = (list: SyntaxNode[]): Node[] => list.map((item) => this.node(item, dialect));
    const operands = (): Node[] => nodes(parts.filter((_part, index) => index % 2 === 0));

    switch (syntax.name) {
      case 'Number':
        return { ...span, kind: 'literal', value: this.#number(syntax) };
      case 'String':
        return this.#string({ from: span.from + 1, to: span.to - 1 }, span);
      case 'Interpolation':
        return this.#interpolation(span);
      case 'True':
      case 'False':
        return { ...span, kind: 'literal', value: syntax.name === 'True' };
      case 'Null':
        return { ...span, kind: 'literal', value: null };
      case 'Name':
      case 'QuotedName':
        if (dialect === 'expression') return this.#path(syntax, [], span);
        return { ...span, kind: 'name', name: this.#text(syntax).replaceAll('`', '') };
      case 'Path':
        return this.#path(child(syntax, 0), parts.slice(1), span);
      case 'Call':
        return call(this.#text(child(syntax, 0)).toUpperCase(), nodes(parts.slice(1)), span);
      case 'List':
        return { ...span, kind: 'list', operands: nodes(parts) };
      case 'Group':
        return part(0);
      case 'Binding':
        return { ...span, kind: 'binding', operand: this.node(child(syntax, 0), 'expression') };
      case 'Disjunction':
        return { ...span, kind: 'or', operands: operands() };
      case 'Conjunction':
        return { ...span, kind: 'and', operands: operands() };
      case 'Concatenation':
        return { ...span, kind: 'join', operands: operands() };
      case 'Negation':
        return { ...span, kind: 'not', operand: part(1) };
      case 'Comparison': {
        const comparator = this.#text(child(syntax, 1)).replace('!=', '<>') as Comparator;
        return { ...span, kind: 'comparison', comparator, left: part(0), right: part(2) };
      }
      case 'Membership': {
        const test: Node = { ...span, kind: 'in', left: part(0), right: part(parts.length - 1) };
        return syntax.getChild('Not') ? { ...span, kind: 'not', operand: test } : test;
      }
      case 'Signed': {
        const zero: Node = { ...span, kind: 'literal', value: ZERO };
        return { ...span, kind: 'arithmetic', first: zero, rest: this.#terms(parts, dialect) };
      }
      case 'Sum':
      case 'Product':
      case 'Power': {
        const first = part(0);
        return { ...span, kind: 'arithmetic', first, rest: this.#terms(parts.slice(1), dialect) };
      }
      default:
        throw new ExpressionError('This part cannot be read.', span);
    }
  }

  /** `parts` are operators and operands by turns. */
  #terms(parts: readonly SyntaxNode[], dialect: Dialect): Term[] {
    return parts.flatMap((part, index) => {
      const operand = parts[index + 1];
      if (index % 2 === 1 || !operand) return [];
      const operator = this.#text(part) as ArithmeticOperator;
      return { operator, operand: this.node(operand, dialect) };
    });
  }

  #path(name: SyntaxNode, parts: readonly SyntaxNode[], span: Span): Node {
    const root = rootNamed(this.#text(name), this.#span(name), parts.length === 0);
    const steps: Step[] = [];
    const all = SECTIONS.some((section) => section === root) ? [name, ...parts] : parts;
    for (let index = 0; index < all.length; index++) {
      const step = this.#step(all[index] as SyntaxNode, all[index + 1]);
      if (step.kind === 'section') index++;
      steps.push(step);
    }
    if ((root === 'V' || root === 'SECRET') && steps[0]?.kind !== 'index') {
      throw new ExpressionError(`${root} needs a name, as in ${root}["name"].`, span);
    }
    return { ...span, kind: 'path', root, steps };
  }

  /** A section, such as `.F`, takes the `next` part as its name. */
  #step(part: SyntaxNode, next: SyntaxNode | undefined): Step {
    const span = this.#span(part);
    if (part.name === 'Each') return { ...span, kind: 'each' };
    if (part.name === 'Index') return { ...span, kind: 'index', key: this.#key(part) };

    const word = this.#text(part.lastChild ?? part);
    const section = SECTIONS.find((candidate) => candidate === word.toUpperCase());
    if (!section) throw new ExpressionError(`Write ["${word}"] instead of .${word}.`, span);
    const key = next?.name === 'Index' ? this.#key(next) : undefined;
    const name = key && literalText(key);
    if (!next || name === undefined) {
      throw new ExpressionError(
        `${section} needs a name in quotes, as in ${section}["name"].`,
        span,
      );
    }
    return { from: span.from, to: this.#span(next).to, kind: 'section', section, name };
  }

  #key(index: SyntaxNode): Node {
    return this.node(child(index, 0), 'expression');
  }

  #number(syntax: SyntaxNode): Big {
    return at(this.#span(syntax), () => bounded(new Decimal(this.#text(syntax))));
  }

  /** The text `inside` a pair of quotes that spans `quoted`. */
  #string(inside: Span, quoted: Span): Node {
    const quote = this.source.charAt(quoted.from);
    const value = this.source
      .slice(inside.from, inside.to)
      .replace(/\\u[\da-fA-F]{4}|\\.|""|''/gs, (escape) => unescaped(escape, quote));
    return { ...quoted, kind: 'literal', value };
  }

  #interpolation(span: Span): Node {
    const inside = { from: span.from + 1, to: span.to - 1 };
    const operands = splitAtBraces(this.source, inside, ESCAPE_OR_OPENING).map((piece) =>
      piece.isExpression ? parse(this.source, 'expression', piece) : this.#string(piece, span),
    );
    const only = operands.length === 1 ? operands[0] : undefined;
    return { ...span, kind: 'binding', operand: only ?? { ...span, kind: 'join', operands } };
  }

  #span(syntax: SyntaxNode): Span {
    return { from: this.offset + syntax.from, to: this.offset + syntax.to };
  }

  #text(syntax: SyntaxNode): string {
    return this.source.slice(this.offset + syntax.from, this.offset + syntax.to);
  }
}

function call(name: string, operands: readonly Node[], span: Span): Node {
  if (name !== 'AND' && name !== 'OR') return { ...span, kind: 'call', name, operands };
  if (operands.length === 0) throw new ExpressionError(`${name} needs a condition.`, span);
  return { ...span, kind: name === 'AND' ? 'and' : 'or', operands };
}

function rootNamed(name: string, span: Span, isBare: boolean): NamedRoot {
  const root = NAMED_ROOTS.find((candidate) => candidate === name.toUpperCase());
  if (root) return root;
  // Any short word is near `F` or `L`, but only a path is likely to have meant one.
  const nearest = isBare ? '' : suggestion(name, NAMED_ROOTS);
  const advice = nearest || ` Write F["${name}"] for a field, or "${name}" for text.`;
  throw new ExpressionError(`The name ${name} means nothing here.${advice}`, span);
}

/** A backslash that escapes nothing stays, so that `"C:\Users"` means what it shows. */
function unescaped(escape: string, quote: string): string {
  if (!escape.startsWith('\\')) return escape.startsWith(quote) ? quote : escape;
  if (escape.length > 2) return String.fromCharCode(parseInt(escape.slice(2), 16));
  const character = escape.slice(1);
  return ESCAPED.get(character) ?? (`"'\\{`.includes(character) ? character : escape);
}

function children(syntax: SyntaxNode): SyntaxNode[] {
  const found = [];
  for (let node = syntax.firstChild; node; node = node.nextSibling) found.push(node);
  return found;
}

function child(syntax: SyntaxNode, index: number): SyntaxNode {
  const found = children(syntax)[index];
  if (!found) throw new Error(`The grammar gave ${syntax.name} no child ${index}.`);
  return found;
}
