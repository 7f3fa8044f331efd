import { useEffect, useRef, type ReactNode } from 'react';
import { LANGUAGE, monaco, OPTIONS } from './setup.ts';

export default function DiffView({ before, after }: { readonly before: string; readonly after: string }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!host.current) return undefined;
    const editor = monaco.editor.createDiffEditor(host.current, {
      ...OPTIONS,
      readOnly: true,
      ignoreTrimWhitespace: false,
      renderOverviewRuler: false,
      renderGutterMenu: false,
      hideUnchangedRegions: { enabled: true, contextLineCount: 4 },
    });
    const pair = {
      original: monaco.editor.createModel(before, LANGUAGE),
      modified: monaco.editor.createModel(after, LANGUAGE),
    };
    editor.setModel(pair);
    // Given at creation, the labels are lost.
    editor.getOriginalEditor().updateOptions({ ariaLabel: 'Before' });
    editor.getModifiedEditor().updateOptions({ ariaLabel: 'After' });
    return () => {
      editor.setModel(null);
      editor.dispose();
      pair.original.dispose();
      pair.modified.dispose();
    };
  }, [before, after]);
  return <div ref={host} className="editor" />;
}
