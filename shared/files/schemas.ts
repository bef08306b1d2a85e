import * as z from 'zod';
import { FILE_HASH, FILE_NAME, MEDIA_TYPE, MAX_CHARACTERS } from './file';

export const fileHash = z.string().regex(FILE_HASH, 'Expected a SHA-256 in lower-case hex');

export const fileName = z
  .string()
  .max(MAX_CHARACTERS)
  .regex(FILE_NAME, 'Expected a name without control characters');

export const mediaType = z
  .string()
  .max(MAX_CHARACTERS)
  .regex(MEDIA_TYPE, 'Expected a media type, such as image/jpeg');

export const fileValue = z.strictObject({
  hash: fileHash,
  name: fileName,
  type: mediaType,
  size: z.int().nonnegative(),
});

/** How far one user's upload of a file has got. */
export const uploadState = z.object({ received: z.int(), isWhole: z.boolean() });

export type UploadState = z.output<typeof uploadState>;
