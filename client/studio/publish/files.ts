import type { JsonObject } from '#shared/draft/cells';
import { isRecord, nestsWithin } from '#shared/model/document';
import { session } from '../../session/session.svelte';
import { saveFile } from '../../ui/save-file';

const MAX_MEGABYTES = 2;
const MAX_DEPTH = 200;

/** Throws, with the cause, unless the file is an app file. It may still have faults. */
export async function readAppFile(file: File): Promise<JsonObject> {
  if (file.size > MAX_MEGABYTES * 1024 * 1024) {
    throw new Error(
      `${file.name} is larger than ${MAX_MEGABYTES} MB, the most that a draft takes in.`,
    );
  }
  let content: unknown;
  try {
    content = JSON.parse(await file.text());
  } catch (cause) {
    const { message } = cause as Error;
    throw new Error(`${file.name} is not JSON in UTF-8. ${message}`, { cause });
  }
  if (isRecord(content) && content.format === 1 && nestsWithin(MAX_DEPTH, content)) return content;
  throw new Error(`${file.name} is not an app file. One starts with "format": 1.`);
}

export function fetchVersion(version: number): Promise<JsonObject> {
  return session.request(`/app/versions/${version}`);
}

export function exportAppFile(file: JsonObject, suffix: string | number): void {
  const text = `${JSON.stringify({ format: 1, ...file }, null, 2)}\n`;
  saveFile(new Blob([text], { type: 'application/json' }), `app-${suffix}.json`);
}
