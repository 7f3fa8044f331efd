// A box for one value. An input drops line breaks, so it gives way to a text area as soon as the value has any.
import { useLayoutEffect, useRef, useState, type AriaAttributes, type ReactNode, type SyntheticEvent } from 'react';

interface Props extends AriaAttributes {
  readonly id?: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
  readonly isMasked?: boolean;
  readonly readOnly?: boolean | undefined;
  readonly placeholder?: string | undefined;
  readonly inputMode?: 'decimal' | 'text';
  readonly list?: string | undefined;
  readonly onEnter?: () => void;
  readonly onBlur?: () => void;
}

const AS_TYPED = { autoComplete: 'off', autoCapitalize: 'off', autoCorrect: 'off', spellCheck: false };

/** One line that was copied with its line break is still one line. */
const hasLines = (text: string): boolean => /[\r\n]/.test(text.replace(/\r?\n$/, ''));

export function TextControl({ value, onChange, isMasked = false, onEnter, list, ...rest }: Props): ReactNode {
  const [isArea, setArea] = useState(false);
  if (!isArea && value.includes('\n')) setArea(true);
  const area = useRef<HTMLTextAreaElement>(null);
  const caret = useRef<number>(undefined);
  // Set by hand, because React would also write the value, which may be a secret, into the page as text.
  useLayoutEffect(() => {
    if (!area.current) return;
    if (area.current.value !== value) area.current.value = value;
    if (caret.current === undefined) return;
    area.current.focus();
    area.current.setSelectionRange(caret.current, caret.current);
    caret.current = undefined;
  });

  function insert(event: SyntheticEvent<HTMLInputElement>, text: string): void {
    if (rest.readOnly || !hasLines(text)) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget;
    const head = value.slice(0, selectionStart ?? value.length) + text.replaceAll(/\r\n?/g, '\n');
    caret.current = head.length;
    onChange(head + value.slice(selectionEnd ?? value.length));
  }

  return isArea ? (
    <textarea
      {...AS_TYPED}
      {...rest}
      ref={area}
      className={isMasked ? 'box masked' : 'box'}
      rows={3}
      onChange={({ target }) => onChange(target.value)}
    />
  ) : (
    <input
      {...AS_TYPED}
      {...rest}
      className="box"
      type={isMasked ? 'password' : 'text'}
      list={list}
      value={value}
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={({ key }) => key === 'Enter' && onEnter?.()}
      onPaste={(event) => insert(event, event.clipboardData.getData('text/plain'))}
      onDrop={(event) => insert(event, event.dataTransfer.getData('text/plain'))}
      onBeforeInput={(event) => insert(event, event.data)}
    />
  );
}
