import { expect, test } from 'vitest';
import { isListed, isPublic } from './addresses';

test.each([
  ...['127.0.0.1', '127.9.9.9', '0.0.0.0', '10.0.0.1', '172.31.0.1', '192.168.1.1', '100.64.0.1'],
  ...['169.254.169.254', '224.0.0.1', '255.255.255.255', '198.18.0.1', '::', '::1', 'fe80::1'],
  ...['fd00::1', 'fec0::1', '::ffff:127.0.0.1', '::ffff:808:808', '::7f00:1', '64:ff9b::7f00:1'],
  '2002:7f00:1::',
])('%s is not public', (address) => {
  expect(isPublic(address)).toBe(false);
});

test.each(['8.8.8.8', '172.32.0.1', '2606:4700::1111'])('%s is public', (address) => {
  expect(isPublic(address)).toBe(true);
});

test('a listed host is allowed on the port that is named, or else on all', () => {
  const entries = ['ERP.internal', 'printer:80', '[::1]:9000', '[fd00::1]'];
  expect(isListed(entries, 'erp.internal', 8443)).toBe(true);
  expect(isListed(entries, 'printer', 80)).toBe(true);
  expect(isListed(entries, '::1', 9000)).toBe(true);
  expect(isListed(entries, 'fd00::1', 80)).toBe(true);
  expect(isListed(entries, 'printer', 81)).toBe(false);
  expect(isListed(entries, '::1', 80)).toBe(false);
  expect(isListed(entries, 'erp.internal.example.test', 80)).toBe(false);
});
