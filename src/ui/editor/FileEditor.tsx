import { useEffect, useRef, type ReactNode } from 'react';
import { useView } from '../state/view.ts';
import './assistance.ts';
import { heldFor } from './models.ts';
import { showOperationStates } from './operation-states.ts';
import { GUARD, LANGUAGE, monaco, OPTIONS, rangeOf } from '../monaco/setup.ts';

const KINDS = {
  template: { noun: 'Template', placeholder: 'Paste or type a template' },
  patch: {
    noun: 'Patch',
    placeholder:
      'Write operations here, such as "- op: set", or right-click a value in the result. Ctrl+Space suggests.',
  },
  policy: { noun: 'Policy', placeholder: 'Write CloudFormation Guard rules here' },
};

interface Props {
  readonly name: string;
  readonly kind: keyof typeof KINDS;
  readonly isTeams: boolean;
}

export default function FileEditor({ name, kind, isTeams }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!host.current) return undefined;
    const held = heldFor(name);
    monaco.editor.setModelLanguage(held.model, kind === 'policy' ? GUARD : LANGUAGE);
    const editor = monaco.editor.create(host.current, {
      ...OPTIONS,
      model: held.model,
      ariaLabel: `${KINDS[kind].noun} editor. Press Escape, then Tab, to leave it.`,
      placeholder: KINDS[kind].placeholder,
      readOnly: isTeams,
      readOnlyMessage: {
        value: "This file is the team's and always applies. Make your changes in a file of your own.",
      },
      glyphMargin: kind === 'patch',
      quickSuggestions: { other: true, strings: true, comments: false },
      acceptSuggestionOnEnter: 'smart',
    });
    editor.restoreViewState(held.viewState);
    editor.onKeyDown(({ keyCode }) => {
      if (keyCode !== monaco.KeyCode.Tab && keyCode !== monaco.KeyCode.Shift)
        editor.updateOptions({ tabFocusMode: keyCode === monaco.KeyCode.Escape });
    });
    // Tab must get past an editor that was only reached by Tab.
    editor.onDidBlurEditorText(() => editor.updateOptions({ tabFocusMode: true }));
    editor.onMouseDown(() => editor.updateOptions({ tabFocusMode: false }));
    editor.updateOptions({ tabFocusMode: true });

    function showPlace(): void {
      const { reveal } = useView.getState();
      if (reveal?.file !== name) return;
      useView.setState({ reveal: undefined });
      const range = rangeOf(reveal.range);
      editor.layout();
      editor.setSelection(range.startLineNumber === range.endLineNumber ? range : range.collapseToStart());
      editor.revealRangeInCenterIfOutsideViewport(range.collapseToStart(), monaco.editor.ScrollType.Immediate);
      editor.focus();
    }
    const stops = [
      useView.subscribe(showPlace),
      ...(kind === 'patch' ? [showOperationStates(editor, name, isTeams)] : []),
    ];
    showPlace();
    return () => {
      for (const stop of stops) stop();
      held.viewState = editor.saveViewState();
      editor.dispose();
    };
  }, [name, kind, isTeams]);
  return <div ref={host} className="editor" />;
}
