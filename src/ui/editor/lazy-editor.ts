import { lazy } from 'react';
import { afterPaint } from '../monaco/lazy.ts';

export const FileEditor = lazy(() => afterPaint().then(() => import('./FileEditor.tsx')));
