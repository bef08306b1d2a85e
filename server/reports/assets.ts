import { buffer } from 'node:stream/consumers';
import type { FileValue } from '#shared/files/file';
import type { App } from '#shared/model/app';
import { Refusal } from '#shared/model/problem';
import { assetsOf } from '#shared/reports/assets';
import { imageOf, mediaTypeOf } from '#shared/reports/images';
import type { Core } from '../core';
import type { Connection } from '../store/database';
import { holdingsIn, writeHolding } from '../store/files';

/** Every device keeps a copy, and a font for Chinese takes most of this. */
const MAX_ASSET_BYTES = 25 * 1024 * 1024;

export type AssetKind = 'logo' | 'font';

const PLACE = { kind: 'app', holder: 'reports' } as const;

/** Makes an upload the app's own: everyone who is signed in may read it, and it is never pruned. */
export async function adoptAsset(
  { files, committer }: Core,
  kind: AssetKind,
  upload: Omit<FileValue, 'type'>,
  uploader: string,
): Promise<FileValue> {
  const content = await files.find(upload.hash);
  if (!content || content.size > MAX_ASSET_BYTES) {
    throw new Refusal('too_large', `A ${kind} may hold at most ${MAX_ASSET_BYTES} bytes.`);
  }
  const type = await mediaTypeFor(kind, await buffer(content.stream()));
  await committer.write(({ sql }) =>
    writeHolding(sql, upload.hash, { ...PLACE, path: kind, uploader }),
  );
  return { ...upload, type };
}

async function mediaTypeFor(kind: AssetKind, bytes: Uint8Array): Promise<string> {
  if (kind === 'logo') {
    const image = imageOf(bytes, 'pdf');
    if (image) return mediaTypeOf(image);
    throw new Refusal('invalid', 'A logo must be a PNG or JPEG image, of 25 megapixels at most.');
  }
  const { coverageOf } = await import('#shared/reports/writers/typesetter');
  if (coverageOf(bytes)) return 'font/sfnt';
  throw new Refusal('invalid', 'A font must be a single TrueType or OpenType font: .ttf or .otf.');
}

/** An app file names its logo and fonts by hash, so one from another server comes without them. */
export async function refuseMissingAssets(sql: Connection, app: App): Promise<void> {
  for (const asset of assetsOf(app)) {
    const kind = asset === app.definition.reportStyle?.logo ? 'logo' : 'font';
    const holdings = await holdingsIn(sql, asset.hash, PLACE);
    if (holdings.some(({ path }) => path === kind)) continue;
    const message = `This server does not have the ${kind} "${asset.name}". Add it on a type's Reports tab, or take it out of "reportStyle".`;
    throw new Refusal('invalid', message, { field: 'reportStyle' });
  }
}
