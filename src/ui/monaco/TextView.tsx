import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { LANGUAGE, monaco, OPTIONS } from './setup.ts';

interface Props {
  readonly text: string;
  readonly label: string;
  /** Without it, the text is read-only. */
  readonly onChange?: (text: string) => void;
}

/** An editor for text that is not one of the workspace's files. */
export default function TextView({ text, label, onChange }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<monaco.editor.IStandaloneCodeEditor>(null);
  const readOnly = !onChange;
  const changed = useEffectEvent((next: string) => onChange?.(next));
  useEffect(() => {
    if (!host.current) return undefined;
    const made = monaco.editor.create(host.current, {
      ...OPTIONS,
      language: LANGUAGE,
      readOnly,
      ariaLabel: label,
      tabFocusMode: true,
    });
    made.onDidChangeModelContent(({ isFlush }) => isFlush || changed(made.getValue()));
    editor.current = made;
    return () => made.dispose();
  }, [label, readOnly]);
  useEffect(() => {
    const made = editor.current;
    if (!made || made.getValue() === text) return;
    const state = made.saveViewState();
    made.setValue(text);
    made.restoreViewState(state);
  }, [text]);
  return <div ref={host} className="editor" />;
}
