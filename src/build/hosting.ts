import type { Plugin, PluginOption } from 'vite';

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

export const hostingPlugins = (): PluginOption[] => [contentSecurityPolicy()];
