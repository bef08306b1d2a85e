import type { FileValue } from '#shared/files/file';
import { locale } from '../../language/language';
import type { FormSource } from '../../session/form-source';

const UNITS = ['byte', 'kilobyte', 'megabyte', 'gigabyte'];

export function formatSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(bytes || 1) / 3), UNITS.length - 1);
  const options = { style: 'unit', unit: UNITS[power], maximumSignificantDigits: 3 } as const;
  return (bytes / 1000 ** power).toLocaleString(locale, options);
}

/** Undefined unless this device has yet to deliver the file. */
export function uploadOf(
  { owed, connection }: FormSource,
  { hash }: FileValue,
): { label: string; reason?: string } | undefined {
  const reason = [...owed.values()].find(({ files }) => hash in files)?.files[hash];
  if (reason === undefined) return undefined;
  if (reason !== null) return { label: 'Not sent', reason };
  return { label: connection === 'online' ? 'Sending' : 'To send' };
}
