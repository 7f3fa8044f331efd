import type { PluginOption } from 'vite';

export const awsDataPlugins = (): PluginOption[] => [];
