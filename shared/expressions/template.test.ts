import { expect, test } from 'vitest';
import { compileTemplate, type Escape } from './template';
import { scope, withVariables } from './testing/fixtures';

const text = `a"b\\ <i>&'\r\n/?{{1}}`;
const render = (source: string, escape?: Escape) =>
  compileTemplate(source).render(
    withVariables({ text, url: 'https://x.test/?a=1', up: '..' }),
    escape,
  );

test.each([
  ['', ''],
  [`It's {{F["title"]}}: {{ F["total"] }}{{F["note"]}}`, `It's Pump: 1.50`],
  [
    '{{F["total"] * 2}} on {{F["due"]}} for {{L["items"][*].F["price"]}}',
    '3 on 2027-04-10 for 0.10, 19.99, 5.00',
  ],
  ['{{ "}}" }} and {{ "{{" }} and }}', '}} and {{ and }}'],
])('%j renders as %j', (source, result) => {
  expect(compileTemplate(source).render(scope)).toBe(result);
});

test('values are escaped for where they land, and the template is not', () => {
  expect(render('{{V["text"]}}')).toBe(text);
  expect(render('<b>{{V["text"]}}</b>', 'html')).toBe(
    '<b>a&#34;b\\ &#60;i&#62;&#38;&#39;\r\n/?{{1}}</b>',
  );
  expect(render('{{V["text"]}}', 'header')).toBe(`a"b\\ <i>&' /?{{1}}`);
});

test('a value is one part of a URL, unless it is all of it', () => {
  const url = new URL(render('https://x.test/{{V["text"]}}?q={{V["text"]}}', 'url'));
  expect(decodeURIComponent(url.pathname)).toBe(`/${text}`);
  expect([...url.searchParams]).toEqual([['q', text]]);
  expect(render(' {{V["url"]}}\n', 'url')).toBe('https://x.test/?a=1');
  expect(render('/?q={{V["up"]}}{{"\\ud83d"}}', 'url')).toBe('/?q=..%EF%BF%BD');
  expect(() => render('https://x.test/a/{{V["up"]}}/b', 'url')).toThrow('only dots');
});

test('JSON is right inside a string and outside one', () => {
  const source = `{"in": "\\"{{V["text"]}}\\\\", "out": {{V["text"]}}, "none": "{{NULL}}",
    "all": {{[F["total"], F["due"], F["paid"], F["note"], F["place"]["latitude"]]}}, "n":{{1}}}`;
  expect(JSON.parse(render(source, 'json'))).toEqual({
    in: `"${text}\\`,
    out: text,
    none: '',
    all: [1.5, '2027-04-10', true, null, 52.1],
    n: 1,
  });
  expect(render('{{12345678901234567890.01}}', 'json')).toBe('12345678901234567890.01');
});

test('a fault points into the template', () => {
  expect(() => render('Total: {{ 1 / 0 }}')).toThrow(expect.objectContaining({ from: 10, to: 15 }));
  expect(() => render('Total: {{ F["a"] }')).toThrow('never closed');
});

test('G12: a template cannot grow without end', () => {
  expect(() => render('{{REPEAT("x", 6e6)}}'.repeat(2))).toThrow('10,000,000 characters');
});

test.each(['=1+1', ' =1+1', '＝1+1', '@A1'])('%j stays text in a CSV cell', (cell) => {
  const template = compileTemplate('{{V["cell"]}}');
  expect(template.render(withVariables({ cell }), 'csv')).toBe(`'${cell}`);
});
