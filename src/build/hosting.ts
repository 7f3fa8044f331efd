import type { PluginOption } from 'vite';

export const hostingPlugins = (): PluginOption[] => [];
