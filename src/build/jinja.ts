import type { PluginOption } from 'vite';

export const jinjaPlugins = (): PluginOption[] => [];
