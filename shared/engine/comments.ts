import { parseText } from '../fields/text';
import { BadValue } from '../fields/field-type';
import { Refusal } from '../model/problem';
import type { Context } from './context';
import { save } from './save';

const LONGEST_COMMENT = 10_000;

/** A comment changes no field, so it makes no version, fires no trigger and stales no action. */
export async function addComment(context: Context, id: string, text: string): Promise<void> {
  const { run } = context;
  const document = run.workspace.peek(id);
  if (!document) return;
  const comment = {
    id: run.newLineId(),
    by: context.user.username,
    at: run.host.now,
    text: checked(text),
  };
  const wasSaved = document === run.workspace.saved(id);
  run.workspace.put(id, { ...document, comments: [...(document.comments ?? []), comment] });
  if (wasSaved) await save(context, id);
}

function checked(text: string): string {
  try {
    if (text.trim() === '') throw new BadValue('may not be empty');
    if (text.length > LONGEST_COMMENT) {
      throw new BadValue(`may have at most ${LONGEST_COMMENT} characters`);
    }
    return parseText(text);
  } catch (error) {
    throw error instanceof BadValue ? new Refusal('invalid', `A comment ${error.message}.`) : error;
  }
}
