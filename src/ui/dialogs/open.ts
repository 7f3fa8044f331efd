// Dialogs are loaded when the first one is opened.
import { createElement, type ComponentProps, type ComponentType } from 'react';
import { attempt } from '../state/notices.ts';
import { useView } from '../state/view.ts';
import type * as Dialogs from './index.ts';

type PropsOf<Name extends keyof typeof Dialogs> = ComponentProps<(typeof Dialogs)[Name]>;

export function openDialog<Name extends keyof typeof Dialogs>(
  name: Name,
  ...[props]: object extends PropsOf<Name> ? [] : [PropsOf<Name>]
): void {
  attempt(async () => {
    const dialogs = await import('./index.ts');
    useView.setState({ dialog: createElement(dialogs[name] as ComponentType<object>, props ?? {}) });
  });
}
