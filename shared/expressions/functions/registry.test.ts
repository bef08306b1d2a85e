import { expect, test } from 'vitest';
import { checkExpression } from '../check';
import { compileExpression } from '../compile';
import { context, scope } from '../testing/fixtures';
import { toText } from '../values';
import { FUNCTIONS } from './registry';

const textOf = (source: string, timezone = scope.timezone) =>
  toText(compileExpression(source).evaluate({ ...scope, timezone }));

test.each([...FUNCTIONS.values()])('the example of $name is right', ({ name, example }) => {
  const [source, result] = example;
  expect(source).toContain(`${name}(`);
  expect(checkExpression(source, context).problems).toEqual([]);
  expect(textOf(source)).toBe(result);
});

test.each([
  ['ROUND([2.5, -2.5, 1.005, -0.4])', '3, -3, 1, 0'],
  ['ROUND(1.005, 2) & " " & ROUND(1250, -2)', '1.01 1300'],
  ['MOD([7, -7, 7.5, 6, -1e-40], 3)', `1, 2, 1.5, 0, 2.${'9'.repeat(40)}`],
  ['MOD(7, -3)', '-2'],
  ['MAX("9", "10")', '10'],
  ['COUNTIF([TRUE, FALSE, NULL], FALSE) & COUNTIF(["a", NULL], "<>")', '11'],
  ['COUNTIF([F["due"], TODAY()], ">=" & TODAY() + 1)', '1'],
  ['CONTAINS(["managers"], "manager")', 'false'],
  [
    '[CONTAINS("Straße", "STRASSE"), CONTAINS("ΟΔΟΣΑ", "οδος"), CONTAINS("a", "")]',
    'true, true, false',
  ],
  ['LEN("a😀b") & LEFT("😀b") & RIGHT("a😀") & FIND("b", "😀b")', '3😀😀2'],
  ['SUBSTITUTE("a.b", ".", "$&")', 'a$&b'],
  ['FULLNAME("bob")', 'bob'],
  ['TEXT([1234567.891, -0.001, -5], "#,##0.00")', '1,234,567.89, 0.00, -5.00'],
  ['TEXT(1234.5, "€ #.##0,00")', '€ 1.234,50'],
  ['TEXT(0.215, "0.#%") & TEXT(17, " 00000") & TEXT(2, " #.##")', '21.5% 00017 2'],
  [`TEXT(NOW(), 'dddd d mmm yy "at" HH:mm:ss')`, 'Saturday 3 Apr 27 at 10:00:00'],
  ['TEXT(["2027-04-03 00:07", "2027-04-03 15:07"], "h:mm AM/PM")', '12:07 AM, 3:07 PM'],
  ['DATEADD("2028-02-29", 1, "year")', '2029-02-28'],
  ['DATEDIFF("2027-01-31", ["2027-02-27", "2027-02-28", "2026-12-01"], "months")', '0, 1, -1'],
  ['WEEKNUM(["2027-01-03", "2027-01-04", "2024-12-30"])', '53, 1, 1'],
])('%s gives %s', (source, result) => {
  expect(textOf(source)).toBe(result);
});

// Amsterdam's clocks go forward on 28 March 2027, and back on 31 October.
test.each([
  ['DATEADD("2027-03-27 09:00", 1, "day")', '2027-03-28T07:00:00.000Z'],
  ['DATEADD("2027-03-27 09:00", 24, "hours")', '2027-03-28T08:00:00.000Z'],
  ['DATEADD("2027-03-27 02:30", 1, "day")', '2027-03-28T01:30:00.000Z'],
  ['DATEADD("2027-10-30 02:30", 1, "day")', '2027-10-31T00:30:00.000Z'],
  ['DATEADD("2027-10-31T01:30Z", 0, "days")', '2027-10-31T01:30:00.000Z'],
  ['DATEADD("2027-03-01 09:00", 1, "month")', '2027-04-01T07:00:00.000Z'],
  ['DATEDIFF("2027-03-27 09:00", "2027-03-28 09:00", ["days", "hours"])', '1, 23'],
  ['DATE(2027, 3, 29) - DATE(2027, 3, 28)', '1'],
])('across a clock change, %s gives %s', (source, result) => {
  expect(textOf(source)).toBe(result);
});

test('today depends on the time zone', () => {
  expect(textOf('TODAY()', 'Pacific/Honolulu')).toBe('2027-04-02');
});

test('a day that does not exist is no date', () => {
  expect(() => textOf('DATEVALUE("2027-02-30")')).toThrow('A date such as');
});
