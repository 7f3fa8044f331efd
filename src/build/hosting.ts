import type { Plugin, PluginOption } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

const POLICY = [
  "default-src 'none'",
  // ajv compiles schemas with `new Function`, and WebAssembly needs the same leave.
  "script-src 'self' 'unsafe-eval'",
  // Workers start from a Blob, because only then do they inherit a policy given in a <meta> tag.
  "worker-src 'self' blob:",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** In the page itself, so that it holds on any static host. The dev server needs inline scripts and goes without. */
const contentSecurityPolicy = (): Plugin => ({
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
    { tag: 'meta', attrs: { name: 'referrer', content: 'no-referrer' }, injectTo: 'head-prepend' },
  ],
});

/** The catalog is not part of a version: `cfn-tailor site` replaces it, so it is fetched anew whenever that is possible. */
const offline = (): PluginOption =>
  VitePWA({
    registerType: 'prompt',
    injectRegister: false,
    manifest: false,
    workbox: {
      globPatterns: ['**/*.{html,js,css,svg,ttf,json,wasm,txt}'],
      globIgnores: ['catalog/**'],
      maximumFileSizeToCacheInBytes: 50_000_000,
      clientsClaim: true,
      navigateFallback: null,
      inlineWorkboxRuntime: true,
      runtimeCaching: [
        {
          urlPattern: /\/catalog\//,
          handler: 'NetworkFirst',
          options: { cacheName: 'cfn-tailor-catalog', networkTimeoutSeconds: 5 },
        },
      ],
    },
  });

export const hostingPlugins = (): PluginOption[] => [contentSecurityPolicy(), offline()];
