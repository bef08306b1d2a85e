import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import helmet from '@fastify/helmet';
import files from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { Refusal } from '#shared/model/problem';

/** This module is two folders below the package's root, as source and once bundled alike. */
const BUILT_CLIENT = join(fileURLToPath(import.meta.url), '../../../dist/client');

/** What is in `assets` has a hash in its name. Every other file is at the top. */
const FILE = /^(assets\/[\w-][\w.-]*|[\w-][\w.-]*\.\w+)$/;
const NO_PAGE = /^(api|assets)(\/|$)/;

const POLICY = {
  defaultSrc: ["'self'"],
  // Photos are shown from the device's own copies, and barcodes are read by WebAssembly.
  imgSrc: ["'self'", 'blob:'],
  scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
  // A large spreadsheet is packed by threads that its library starts from memory.
  workerSrc: ["'self'", 'blob:'],
  // Svelte and the virtual lists position things with style attributes.
  styleSrcAttr: ["'unsafe-inline'"],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

/** Serves the client's files, and its one page for any other address outside the API. */
export async function servePages(pages: FastifyInstance, root = BUILT_CLIENT): Promise<void> {
  await pages.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: POLICY },
    // Whether a whole domain must use HTTPS is for its proxy to say.
    strictTransportSecurity: false,
  });
  await pages.register(files, { root, serve: false, cacheControl: false, preCompressed: true });

  pages.get<{ Params: { '*': string } }>('/*', { schema: { hide: true } }, (request, reply) => {
    const path = request.params['*'];
    const isFile = FILE.test(path);
    if (!isFile && NO_PAGE.test(path)) return reply.callNotFound();
    const page = /^visit\/?$/.test(path) ? 'visit.html' : 'index.html';
    const file = isFile ? path : page;
    if (!existsSync(join(root, file))) {
      if (isFile) return reply.callNotFound();
      throw new Refusal('not_found', 'The pages have not been built. Run "npm run build".');
    }
    const isHashed = file.startsWith('assets/');
    reply.header('cache-control', isHashed ? 'public, max-age=31536000, immutable' : 'no-cache');
    // The build leaves compressed copies beside the files in `assets`.
    return reply.header('vary', 'accept-encoding').sendFile(file);
  });
}
