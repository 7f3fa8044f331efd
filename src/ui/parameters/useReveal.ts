import { useEffect, useRef, type RefObject } from 'react';
import { useView } from '../state/view.ts';

export const focusControl = (frame: HTMLElement | null): void =>
  frame?.querySelector<HTMLElement>('.control :is(input, textarea, button)')?.focus({ preventScroll: true });

/** A field that a filter takes away and brings back must not answer the same request again. */
const answered = new WeakSet<object>();

/** A ref for the element around a control, which comes into view and takes the focus when its field is asked for. */
export function useReveal(id: string): RefObject<HTMLDivElement | null> {
  const frame = useRef<HTMLDivElement>(null);
  const request = useView(({ revealField }) => (revealField?.id === id ? revealField : undefined));
  useEffect(() => {
    if (!request || answered.has(request)) return;
    answered.add(request);
    frame.current?.scrollIntoView({ block: 'center' });
    focusControl(frame.current);
  }, [request]);
  return frame;
}
