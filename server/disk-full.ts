export const DISK_FULL = 'The server’s disk is full. Try again once an admin has made room.';

/** As the system, SQLite, PostgreSQL and MinIO say it. */
const CODES = new Set([
  'ENOSPC',
  'EDQUOT',
  'SQLITE_FULL',
  'SQLITE_IOERR_SHMSIZE',
  '53100',
  'XMinioStorageFull',
]);

export function isDiskFull(error: unknown): boolean {
  return error instanceof Error && CODES.has((error as NodeJS.ErrnoException).code ?? '');
}
