import { afterEach, expect, test, vi } from 'vitest';
import { AddressFilter } from './address';

afterEach(() => vi.unstubAllGlobals());

function filterAt(search: string) {
  vi.stubGlobal('location', new URL(`http://localhost/admin${search}`));
  const navigation = { route: { pathname: '/admin', params: {}, search: {} }, navigate: vi.fn() };
  return { filter: new AddressFilter(navigation, 'audit', ['name', 'act']), ...navigation };
}

test('a name that looks like a number stays as it was typed', () => {
  expect(filterAt('?tab=audit&name=007').filter.values).toEqual({ name: '007' });
});

test('another page keeps the filter, and another filter starts at the first page', () => {
  const { filter, navigate } = filterAt('?tab=audit&name=ann&cursor=40');
  expect(filter.pathOfPage('20')).toBe('/admin?tab=audit&name=ann&cursor=20');

  filter.narrow({ act: 'publish' });
  const search = '?tab=audit&name=ann&act=publish';
  expect(navigate).toHaveBeenCalledWith('/admin', { search, replace: true });
});
