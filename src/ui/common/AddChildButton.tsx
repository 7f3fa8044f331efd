import { useRef, type ReactNode } from 'react';
import { addChild } from '../actions/stacks.ts';
import { FilePicker } from './FilePicker.tsx';
import { LinkButton } from './LinkButton.tsx';

/** Takes a file of any name as the template of the nested stack at `id`. */
export function AddChildButton({ stack, id }: { readonly stack: string; readonly id: string }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <LinkButton onClick={() => picker.current?.click()}>Add its template…</LinkButton>
      <FilePicker ref={picker} label={`The template of ${id}`} onChoose={(chosen) => addChild(stack, id, chosen)} />
    </>
  );
}
