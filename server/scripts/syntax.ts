import { Script } from 'node:vm';
import { asFunction, lineIn, SCRIPT_FILE } from '#shared/scripts/protocol';

/** Only compiles the code, which takes no thread. Nothing ever runs it outside the sandbox. */
export function syntaxFault(code: string): string | undefined {
  try {
    new Script(asFunction(code), { filename: SCRIPT_FILE });
    return undefined;
  } catch (error) {
    const { message, stack } = error as Error;
    const line = Math.min(Number(lineIn(stack) ?? 1), code.split('\n').length);
    return `${message} (on line ${line})`;
  }
}
