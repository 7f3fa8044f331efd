// The editors, as components that load Monaco when they are first shown.
import { lazy } from 'react';

/** Lets the form be painted before a megabyte of script is asked for. */
export const afterPaint = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 150));

export const TextView = lazy(() => import('./TextView.tsx'));
export const DiffView = lazy(() => import('./DiffView.tsx'));
