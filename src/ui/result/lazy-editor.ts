import { lazy } from 'react';
import { afterPaint } from '../monaco/lazy.ts';

export const ResultEditor = lazy(() => afterPaint().then(() => import('./ResultEditor.tsx')));
