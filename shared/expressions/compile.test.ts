import { describe, expect, test } from 'vitest';
import { compileExpression } from './compile';
import { ExpressionError } from './errors';
import { order, scope, withVariables } from './testing/fixtures';
import { toJson, toPlainJson } from './values';

const evaluate = (source: string, within = scope) => compileExpression(source).evaluate(within);

function faultOf(source: string, within = scope) {
  try {
    evaluate(source, within);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    return { message: error.message, text: source.slice(error.from, error.to) };
  }
  throw new Error(`${source} did not fail.`);
}

function results(rows: [source: string, result: unknown][]) {
  test.each(rows)('%s gives %j', (source, result) => {
    expect(toJson(evaluate(source))).toEqual(result);
  });
}

describe('operators', () => {
  results([
    ['0.1 + 0.2', '0.3'],
    ['1 + 2 * 3 - 4 / 8', '6.5'],
    ['10 - 3 - 2', '5'],
    ['123456789012345678901234567890 + 0.01', '123456789012345678901234567890.01'],
    ['1e-8', '0.00000001'],
    ['-2 ^ 2', '-4'],
    ['2 ^ 3 ^ 2', '512'],
    ['2 ^ -2', '0.25'],
    ['9 ^ .5', '3'],
    ['ROUND(1.0001 ^ 100000, 2)', '22015.46'],
    ['0 * -1', '0'],
    ['"a" & 1 + 2 & NULL', 'a3'],
    ['"€ " & F["total"]', '€ 1.50'],
    ['not 1 = 2 And true oR false', true],
    ['AND(1 < 2, OR(FALSE, 2 != 3), NOT(FALSE))', true],
    ['"b" IN ["a", "b"]', true],
    ['2 NOT IN (1, 3)', true],
    ['"staff" in USER["groups"]', true],
    ['"a" = "A"', false],
    ['"10" > 9', true],
    ['"ten" = 10', false],
    ['"\uffff" < "😀"', true],
    [`'it''s' & "a ""b"" \\"c\\"\\n" & "C:\\Users"`, `it'sa "b" "c"\nC:\\Users`],
    ['"{{" & 1 & "}}"', '{{1}}'],
    ['FALSE AND 1 / 0', false],
    ['TRUE OR 1 / 0', true],
    ['if(TRUE, 1, 1 / 0)', '1'],
  ]);
});

describe('empty values', () => {
  results([
    ['F["spare"] + 3', '3'],
    ['F["spare"] * 3', '0'],
    ['3 / F["spare"]', null],
    ['F["spare"] = NULL', true],
    ['F["spare"] = 0', false],
    ['F["spare"] <> 5', true],
    ['F["spare"] < 5', false],
    ['NOT F["spare"] < 5', true],
    ['F["note"] = ""', true],
    ['V["none"] = NULL', true],
    ['F["start"] + 3', null],
    ['F["due"] - F["start"]', null],
    ['(F["due"] - F["start"]) * 2 + 1', null],
    ['DATEADD(F["start"], F["count"]) + 1', null],
    ['F["due"] + F["spare"]', '2027-04-10'],
    ['IF(F["start"] = NULL, F["spare"], 0) + 1', '1'],
    ['[SUM(V["none"]), COUNT(V["none"]), MIN(V["none"]), AVG(NULL)]', ['0', '0', null, null]],
  ]);
});

describe('dates', () => {
  results([
    ['F["due"] + 3', '2027-04-13'],
    ['F["due"] - TODAY()', '7'],
    ['F["due"] > "2027-04-09"', true],
    ['F["seenAt"] = "2027-04-04"', true],
    ['F["seenAt"] = "2027-04-04 00:30"', true],
    ['F["seenAt"] = "2027-04-03T19:00-03:30"', true],
    ['NOW() + 0.5', '2027-04-03T20:00:00.000Z'],
    ['NOW() - 7', '2027-03-27T09:00:00.000Z'],
    ['ROUND((F["seenAt"] - NOW()) * 24, 2)', '14.5'],
  ]);
});

describe('paths', () => {
  results([
    ['L["items"][*].F["price"]', ['0.1', '19.99', '5']],
    ['SUM(L["items"][*].F["qty"] * L["items"][*].F["price"])', '60.17'],
    ['ROUND(L["items"][*].F["price"] * 1.21, 1)', ['0.1', '24.2', '6.1']],
    [
      '[L["items"][1].F["qty"], L["items"][-1].F["_id"], L["items"][9].F["qty"]]',
      ['3', 'l3', null],
    ],
    ['L["items"]', order.fields.items],
    ['L["items"][*].REF["site"].F["name"]', ['Depot', null, null]],
    ['SRL.F["qty"] * SRL.REF["site"].F["rate"]', '160'],
    ['REF["site"].REF["parent"].F["name"]', 'North'],
    ['REF["site"].REF["parent"].REF["parent"].F["name"]', null],
    ['[REF["site"], REF["site"].DOC["status"]]', ['s1', 'open']],
    ['[DOC["_id"], DOC["createdBy"], DOC["createdAt"] + 1 < NOW()]', ['o1', 'ann', true]],
    ['[USER["name"], USER["email"], USER["admin"]]', ['ann', null, false]],
    ['[V["job"].F["total"] + 1, V["job"]["_id"], V["job"] = "o1"]', ['2.5', 'o1', true]],
    [
      '[SUM(V["rows"][*].F["total"]), COUNT(V["rows"]), V["rows"][1].F["total"]]',
      ['10.5', '2', '9'],
    ],
    ['COUNT(V["rows"][*].L["items"][*])', '6'],
    ['V["none"][0].F["total"]', null],
    ['[V["answer"]["body"]["id"], SUM(V["answer"]["body"]["rows"][*]["n"])]', ['7', '3.5']],
    ['V["ans" & "wer"]["status"]', '200'],
    ['[ITEM.F["total"], ITEM["title"], EVENT["amount"] * 2]', ['9', 'Pump', '25']],
    ['[OLD.F["total"] - NEW.F["total"], OLD.DOC["status"]]', ['7.5', 'new']],
    ['OLD.L["items"] = NEW.L["items"]', true],
    [
      '[CRUD, AUDIT["action"], SECRET["key"], SECRET["other"]]',
      ['update', 'submit', 'hunter2', null],
    ],
    ['F["place"]', { latitude: 52.1, longitude: 4.3 }],
  ]);

  test.each([
    'V["answer"]["constructor"]',
    'V["answer"]["__proto__"]',
    'V["none"]["length"]',
    'F["toString"]',
    'F["total"]["c"]',
    'F["due"]["midnight"]',
    'F["title"]["length"]',
    'V["job"]["document"]',
    'SRL["line"]',
  ])('%s reaches nothing of JavaScript', (source) => {
    expect(evaluate(source)).toBeNull();
  });

  test('F reads the event where there is no document', () => {
    expect(evaluate('F["invoiceId"]', { ...scope, document: undefined })).toBe('o9');
  });

  test('a line keeps the kinds of its columns in a variable', () => {
    const within = withVariables({ line: evaluate('L["items"][2]') });
    expect(evaluate('V["line"].F["price"] < "10"', within)).toBe(true);
  });

  test('G6: the host hears of each read, also of a column that has no lines', () => {
    const reads = new Set<string>();
    evaluate('[F["note"], L["items"][*].F["price"], REF["site"].F["name"], OLD.L["items"]]', {
      ...scope,
      document: { ...order, fields: { site: 's1' } },
      beforeRead: (document, path) => void reads.add(`${document.id} ${path}`),
    });
    expect([...reads]).toEqual(['o1 note', 'o1 items.price', 'o1 site', 's1 name', 'o1 items']);
  });

  test('what the host throws passes through', () => {
    const unknown = new RangeError('Only the server knows.');
    const secret = () => {
      throw unknown;
    };
    expect(() => evaluate('LEN(SECRET["key"]) + 1', { ...scope, secret })).toThrow(unknown);
  });
});

test('plain JSON keeps numbers where they are exact', () => {
  expect(toPlainJson(evaluate('[1.5, 12345678901234567890.1, V["job"]]'))).toEqual([
    1.5,
    '12345678901234567890.1',
    { ...order.fields, _id: 'o1' },
  ]);
});

describe('faults', () => {
  test.each([
    ['1 + (4 / 0)', 'divided by zero', '4 / 0'],
    ['F["title"] * 2', 'text that does not spell one', 'F["title"] * 2'],
    ['F["due"] < 5', 'compare a date with a number', 'F["due"] < 5'],
    ['[1, 2] + [1]', 'equally long', '[1, 2] + [1]'],
    ['V["rows"].F["total"]', 'This is a list', 'V["rows"].F["total"]'],
    ['1 + ', 'ends too soon', '1 + '],
    ['', 'An expression is needed', ''],
    ['1 2', 'Did not expect 2', '2'],
    ['F["a"] = “b”', 'straight quotes', '“'],
    ['IF(TRUE; 1; 2)', 'commas', ';'],
    ['1 < 2 < 3', 'two values at a time', '<'],
    ['"open', 'closing quote', '"'],
    ['{{F["a"]}}', 'Leave them out', '{{'],
    ['1 + quantity', 'Write F["quantity"] for a field', 'quantity'],
    ['F[V["name"]]', 'a name in quotes', 'F'],
    ['SUMM(1)', 'Did you mean "SUM"?', 'SUMM(1)'],
    ['ROUND()', 'ROUND(number, [places])', 'ROUND()'],
  ])('%s says "%s"', (source, message, text) => {
    expect(faultOf(source)).toEqual({ message: expect.stringContaining(message), text });
  });

  test.each(['SECRET["key"] + 1', 'YEAR(SECRET["key"])', 'DATEADD(NOW(), 1, SECRET["key"])'])(
    'G6: the fault in %s does not quote the value',
    (source) => {
      expect(faultOf(source).message).not.toContain('hunter2');
    },
  );
});

describe('limits', () => {
  const nested = (open: string, close: string, depth: number) =>
    `${open.repeat(depth)}F["count"]${close.repeat(depth)}`;

  test.each([
    ['(', ')'],
    ['ABS(', ')'],
    ['NOT ', ''],
    ['-', ''],
    ['1^', ''],
  ])('G12: %s nests 64 deep and no deeper', (open, close) => {
    expect(evaluate(nested(open, close, 64))).not.toBeNull();
    for (const depth of [65, 1000, 15_000]) {
      expect(faultOf(nested(open, close, depth)).message).toContain('limit of 64');
    }
  });

  test('a long flat chain is not nesting', () => {
    expect(toJson(evaluate(Array(20_000).fill('1').join('+')))).toBe('20000');
    expect(evaluate(`${'1 = 2 OR '.repeat(10_000)}TRUE`)).toBe(true);
  });

  test.each([
    ['1e999999', '100 digits'],
    ['"1e999" + 1', '100 digits'],
    ['9 ^ 9 ^ 9', 'exponent'],
    ['99 ^ 999999', '100 digits'],
    ['ROUND(1, 1e9)', '100 places'],
    ['TODAY() + 1e30', 'years 0 to 9999'],
    ['DATEADD(NOW(), 1e30, "months")', 'years 0 to 9999'],
    ['REPEAT("x", 1e12)', '10,000,000 characters'],
    ['SUBSTITUTE(REPEAT("x", 1e5), "x", REPEAT("y", 1e5))', '10,000,000 characters'],
    ['SPLIT(REPEAT("x,", 1e5), ",") & REPEAT("y", 1e6)', 'more work'],
    ['SPLIT(REPEAT("1.0000001,", 1e5), ",") ^ 999999', 'more work'],
    ['STARTSWITH(REPEAT("a", 5e6), SPLIT(REPEAT("x,", 1e5), ","))', 'more work'],
    ['FIND(REPEAT("a", 1e6) & "b", REPEAT("a", 5e6))', 'more work'],
  ])('G12: %s is refused', (source, message) => {
    expect(faultOf(source).message).toContain(message);
  });

  test('G12: a list that doubles in a loop is stopped', () => {
    let list: unknown[] = [1];
    for (let round = 0; round < 60; round++) list = [list, list];
    expect(faultOf('COUNT(V["list"])', withVariables({ list })).message).toContain('more work');
  });

  test('a total over 100,000 documents is within the budget', () => {
    const rows = Array(100_000).fill(scope.item);
    const source = 'SUM(V["rows"][*].F["total"] * V["rows"][*].F["count"])';
    expect(toJson(evaluate(source, withVariables({ rows })))).toBe('3600000');
  });
});

test('G12: compiled sources are remembered, but not without end', () => {
  const first = compileExpression('41 + 1');
  expect(compileExpression('41 + 1')).toBe(first);
  for (let index = 0; index < 30; index++) compileExpression(`"${'x'.repeat(50_000)}${index}"`);
  expect(compileExpression('41 + 1')).not.toBe(first);
});
