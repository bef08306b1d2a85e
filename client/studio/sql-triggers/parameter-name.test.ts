import { expect, test } from 'vitest';
import { parameterFor } from './parameter-name';

test('a column gets a parameter of its name', () => {
  expect(parameterFor('CardName', [], [])).toBe('CardName');
  expect(parameterFor('Doc Entry', [], [])).toBe('docEntry');
});

test('a second trigger fills the parameter that the first one made', () => {
  expect(parameterFor('Doc Entry', ['docEntry'], [])).toBe('docEntry');
  expect(parameterFor('DocEntry', ['docentry'], [])).toBe('docentry');
});

test('a parameter that another column fills is left alone', () => {
  expect(parameterFor('code', ['code'], ['code'])).toBe('code2');
});
