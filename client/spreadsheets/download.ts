import type { Call } from '../session/api';
import { session } from '../session/session.svelte';
import { saveFile } from '../ui/save-file';

export async function download(path: string, name: string, call?: Call): Promise<void> {
  saveFile(await session.request<Blob>(path, { ...call, isDownload: true }), name);
}
