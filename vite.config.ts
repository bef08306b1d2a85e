import { readFileSync } from 'node:fs';
import { constants } from 'node:zlib';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type Plugin, type UserConfig } from 'vite';
import { compression, defineAlgorithm } from 'vite-plugin-compression2';
import { VitePWA } from 'vite-plugin-pwa';
import { translations } from './languages/tools/plugin.ts';
import manifest from './package.json' with { type: 'json' };

const devServer = `http://127.0.0.1:${process.env.DOCKET_PORT ?? 8080}`;

/**
 * A first screen loads as a few files: the frame, and a list or a form. As forty, it kept the service
 * worker busy. Each takes along all that its modules import and no earlier one has. A route itself
 * must stay a file of its own: see `client/routes.ts`.
 */
const FIRST_SCREENS = [
  { name: 'field', test: /client\/(App|no-eval|ui\/base)\.\w+$/ },
  // What a list and a form have in common, so that neither loads the other.
  {
    name: 'page',
    test: /client\/(ui\/(Page|Empty)|field\/(StatusBadge|SyncMark|Downloading|server-documents|list\/order))\.|icons\/(arrow-up|list-checks|plus)\.|blocks\/key\.js|flags\/legacy\.js/,
  },
  { name: 'list', test: /list\/ListPage\.svelte$/ },
  { name: 'form', test: /(DocumentPage|FilesField|LocationInput)\.svelte$|engine\/preview\.ts$/ },
];

/** The highest quality takes ten times as long, to save a few parts in a hundred. */
const BROTLI = defineAlgorithm('br', { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } });

function shipLicence(fileName: string, path: string): Plugin {
  return {
    name: 'licence',
    generateBundle() {
      const source = readFileSync(new URL(`node_modules/${path}`, import.meta.url));
      this.emitFile({ type: 'asset', fileName, source });
    },
  };
}

function server(): UserConfig {
  return {
    publicDir: false,
    // The other packages are bundled without their unused parts, which saves memory at the start.
    ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
    build: {
      outDir: 'dist/server',
      target: 'node20',
      // Every chunk stays beside the entry, and finds the client from there.
      assetsDir: '',
      rolldownOptions: {
        input: [
          'server/docket.ts',
          'server/scripts/sandbox-thread.js',
          'server/reports/press-thread.ts',
          'server/store/search-thread.ts',
          'server/connections/sqlite-process.js',
        ],
      },
    },
  };
}

function client(): UserConfig {
  return {
    root: 'client',
    publicDir: '../public',
    build: {
      outDir: '../dist/client',
      emptyOutDir: true,
      // Inlined assets would be data: addresses, which the content security policy refuses.
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
      rolldownOptions: {
        input: ['client/index.html', 'client/visit.html'],
        output: { codeSplitting: { groups: FIRST_SCREENS } },
      },
      // The PDF writer is the largest, and loads only in its own thread.
      chunkSizeWarningLimit: 1300,
    },
    worker: { format: 'es' },
    server: { proxy: { '/api/': devServer, '^/(sync|draft)$': { target: devServer, ws: true } } },
    plugins: [
      translations(),
      shipLicence('libheif-licence.txt', 'libheif-js/libheif-wasm/LICENSE'),
      svelte({ configFile: false }),
      compression({
        include: /^assets\/.*\.(js|css|wasm|ttf)$/,
        algorithms: [BROTLI, 'gzip'],
        logLevel: 'silent',
      }),
      VitePWA({
        registerType: 'prompt',
        injectRegister: false,
        manifest: {
          name: 'Docket',
          short_name: 'Docket',
          description: 'Document workflows that go on without a connection.',
          theme_color: '#12302f',
          background_color: '#f5f3ec',
          icons: [
            { src: 'icon-192.png', sizes: '192x192', type: 'image/png' },
            { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
            { src: 'icon-full.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
          ],
        },
        workbox: {
          globPatterns: ['**/*.{html,js,css,svg,wasm,ttf,woff2}'],
          navigateFallbackDenylist: [/^\/api\//],
          clientsClaim: true,
          importScripts: ['push.js'],
        },
      }),
    ],
  };
}

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? server() : client()));
