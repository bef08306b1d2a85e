import { readFileSync } from 'node:fs';
import { buildParserFile } from '@lezer/generator';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bindFilter } from '../../filters/bind';
import { checkFilter } from '../../filters/check';
import { parseSort } from '../../filters/sort';
import { checkExpression, checkTemplate } from '../check';
import { compileExpression } from '../compile';
import { ExpressionError } from '../errors';
import { FUNCTIONS } from '../functions/registry';
import { compileTemplate } from '../template';
import { context, orderType, scope } from '../testing/fixtures';
import { toJson, toPlainJson } from '../values';

test('the generated parser is up to date (npm run grammar)', () => {
  const read = (name: string) => readFileSync(new URL(name, import.meta.url), 'utf8');
  const { parser, terms } = buildParserFile(read('language.grammar'), { typeScript: true });
  expect(read('parser.generated.ts')).toBe(parser);
  expect(read('parser.generated.terms.ts')).toBe(terms);
});

const atom = fc.constantFrom(
  ...['0', '1', '-1', '2.5', '400', '1e99', '1e-99', 'NULL', 'TRUE', '""', '"x"', '"12"', '"😀"'],
  ...['"months"', '"hours"', '"0.00"', '">1"', '"9999-12-31"', '"0000-01-01 00:00"', 'NOW()'],
  ...['F["total"]', 'F["due"]', 'F["start"]', 'F["place"]', 'L["items"]', 'V["rows"]', 'USER'],
  ...['L["items"][*].F["qty"]', 'REF["site"]', 'SRL', 'V["answer"]'],
);
const operator = fc.constantFrom(...'+ - * / ^ & = <> < >= AND OR IN'.split(' '));

const { expression } = fc.letrec<{ expression: string }>((tie) => {
  const values = fc.array(tie('expression'), { minLength: 1, maxLength: 3 });
  return {
    expression: fc.oneof(
      { maxDepth: 2 },
      atom,
      fc.tuple(tie('expression'), operator, tie('expression')).map((it) => `(${it.join(' ')})`),
      fc.tuple(fc.constantFrom(...FUNCTIONS.keys()), values).map(([name, it]) => `${name}(${it})`),
      values.map((it) => `[${it}]`),
      tie('expression').map((it) => `V["rows"][${it}]`),
    ),
  };
});

const field = fc.constantFrom(...orderType.fields.keys());
const scrap = fc.oneof(
  atom,
  operator,
  field,
  fc.constantFrom(...`( ) [ ] [*] .F .DOC . , {{ }} " ' \\ \` NOT IF( "{{ }}" F V`.split(' ')),
  fc.string({ unit: 'binary', maxLength: 2 }),
);

const source = fc.oneof(
  expression,
  fc.tuple(field, operator, expression).map((it) => it.join(' ')),
  fc.array(scrap, { maxLength: 8 }).map((it) => it.join('')),
  fc.array(scrap, { maxLength: 8 }).map((it) => it.join(' ')),
);

test('G12: whatever is typed, the only fault is an ExpressionError that points into it', () => {
  const outcomes = { results: 0, faults: 0 };
  const attempt = (text: string, work: (text: string) => unknown) => {
    try {
      work(text);
      outcomes.results++;
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      if (!(error.from >= 0 && error.from <= error.to && error.to <= text.length)) throw error;
      outcomes.faults++;
    }
  };
  const evaluate = (text: string) => compileExpression(text).evaluate(scope);

  fc.assert(
    fc.property(source, (text) => {
      attempt(text, () => [toJson(evaluate(text)), toPlainJson(evaluate(text))]);
      attempt(`/{{${text}}}`, (it) => compileTemplate(it).render(scope, 'url'));
      attempt(text, () => bindFilter(text, orderType, scope));
      attempt(text, () => parseSort(text, orderType));
      checkExpression(text, context, 'decimal');
      checkTemplate(text, context);
      checkFilter(text, orderType, context);
    }),
    { seed: 20270403, numRuns: 5000 * Number(process.env.DOCKET_FUZZ ?? 1) },
  );
  expect(outcomes.results).toBeGreaterThan(2000);
  expect(outcomes.faults).toBeGreaterThan(2000);
});
