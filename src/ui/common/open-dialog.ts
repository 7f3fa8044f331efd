import { createElement, type ComponentType } from 'react';
import { attempt } from '../state/notices.ts';
import { useView } from '../state/view.ts';

type PropsOf<Component> = Component extends ComponentType<infer Props> ? Props : never;

/** Takes the dialog's module as `import(…)`, so that it loads only when it is first opened. */
export function openDialog<Module, Name extends keyof Module>(
  loading: Promise<Module>,
  name: Name,
  ...[props]: object extends PropsOf<Module[Name]> ? [] : [PropsOf<Module[Name]>]
): void {
  attempt(async () => {
    const dialog = (await loading)[name] as ComponentType<object>;
    useView.setState({ dialog: createElement(dialog, props ?? {}) });
  });
}
