import { saveFile } from '../ui/save-file';
import type { Call } from './api';
import { session } from './session.svelte';

export async function download(path: string, name: string, call?: Call): Promise<void> {
  saveFile(await session.request<Blob>(path, { ...call, isDownload: true }), name);
}
