// The page of a project, which a lone template never loads.
import { createElement, use, type ComponentType, type ReactNode } from 'react';

let loading: Promise<ComponentType> | undefined;
let loaded: ComponentType | undefined;

const load = (): Promise<ComponentType> =>
  (loading ??= import('./ProjectPage.tsx').then((module) => (loaded = module.default)));

/** React holds back for 300 ms whatever it had to wait for, however briefly. So this is fetched while a folder is read. */
export const prepareProjectPage = (): Promise<unknown> => load().catch(() => (loading = undefined));

export const ProjectPage = (): ReactNode => createElement(loaded ?? use(load()));
