import { createElement, type ComponentType } from 'react';
import { attempt } from '../state/notices.ts';
import { useView } from '../state/view.ts';

/** Takes the dialog's module as `import(…)`, so that it loads only when it is first opened. */
export function openDialog<Props extends object>(
  loading: Promise<{ default: ComponentType<Props> }>,
  ...[props]: object extends Props ? [] : [NoInfer<Props>]
): void {
  attempt(async () => {
    useView.setState({ dialog: createElement((await loading).default, props) });
  });
}
