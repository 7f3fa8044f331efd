// The tabs of the result, in their order.
import { lazy, type ReactNode } from 'react';
import { forecasting, reviewing } from '../../worker/workers.ts';
import { diffFile, reportFile, templateFile, type ResultFile } from '../actions/downloads.ts';
import { useForecast } from '../impact/state.ts';
import { afterPaint } from '../monaco/lazy.ts';
import { useReview } from '../review/state.ts';
import { currentRequest, currentUpdate } from '../state/results.ts';
import type { ResultTab } from '../state/view.ts';
import { ChangesTab } from './ChangesTab.tsx';

const ResultEditor = lazy(() => afterPaint().then(() => import('./ResultEditor.tsx')));
const OverviewTab = lazy(() => import('../review/OverviewTab.tsx'));
const AccessTab = lazy(() => import('../review/AccessTab.tsx'));
const ImpactTab = lazy(() => import('../impact/ImpactTab.tsx'));

interface Tab {
  readonly label: string;
  readonly badge?: ReactNode;
  readonly content: ReactNode;
  /** It is about the whole stack, and other YAML has none. */
  readonly isReport: boolean;
  /** It says for itself what it lacks, so it is shown whatever the state of the result. */
  readonly standsAlone?: boolean;
  /** What Download saves. */
  readonly file: () => Promise<ResultFile>;
}

/** No part of the tab's name, since the tab's first line says it better. */
const Badge = ({ count, tone }: { readonly count: number; readonly tone: string | undefined }): ReactNode =>
  count > 0 && <span aria-hidden className={`verdict ${tone} count`} data-count={count > 99 ? '99+' : count} />;

const ConcernsBadge = (): ReactNode => (
  <Badge count={useReview(({ reviewed }) => reviewed?.review.concerns.length ?? 0)} tone="conditional" />
);

function ImpactBadge(): ReactNode {
  const count = useForecast(({ forecast }) => forecast?.resources.length ?? 0);
  return <Badge count={count} tone={useForecast(({ forecast }) => forecast?.resources[0]?.verdict)} />;
}

const reviewFile = (): Promise<ResultFile> => reportFile(reviewing.review(currentRequest()));

export const TABS: Readonly<Record<ResultTab, Tab>> = {
  overview: {
    label: 'Overview',
    badge: <ConcernsBadge />,
    content: <OverviewTab />,
    isReport: true,
    file: reviewFile,
  },
  access: { label: 'Access', content: <AccessTab />, isReport: true, file: reviewFile },
  patched: {
    label: 'Patched',
    content: <ResultEditor view="patched" />,
    isReport: false,
    file: () => templateFile('patched'),
  },
  resolved: {
    label: 'Resolved',
    content: <ResultEditor view="resolved" />,
    isReport: false,
    file: () => templateFile('resolved'),
  },
  changes: { label: 'Changes', content: <ChangesTab />, isReport: false, file: diffFile },
  impact: {
    label: 'Impact',
    badge: <ImpactBadge />,
    content: <ImpactTab />,
    standsAlone: true,
    isReport: true,
    file: () => reportFile(forecasting.forecast(currentUpdate())),
  },
};
