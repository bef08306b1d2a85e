import { SYSTEM_USER } from '#shared/model/user';
import { nameOf, type Directory } from '../format';

/** The name of whoever wrote something. These three have no account to give one. */
export function authorOf(directory: Directory, username: string): string {
  if (username === SYSTEM_USER.username) return 'Docket automation';
  if (username === 'command line') return 'Command line';
  const [, name, id] = /^(.*) \(visitor (.+)\)$/s.exec(username) ?? [];
  return id ? `${name} (visitor ${id})` : nameOf(directory, username);
}
