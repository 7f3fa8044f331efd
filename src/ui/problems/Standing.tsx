import Icon from '@cloudscape-design/components/icon';
import type { ReactNode } from 'react';
import type { Headline } from './headline.ts';

export const ICONS = {
  error: 'status-negative',
  warning: 'status-warning',
  info: 'status-info',
  success: 'status-positive',
  pending: 'status-pending',
} as const;

/** A headline with its icon and its colour. */
export const Standing = ({ tone, text }: Headline): ReactNode => (
  <span className={`standing ${tone}`}>
    <Icon name={ICONS[tone]} />
    {text}
  </span>
);
