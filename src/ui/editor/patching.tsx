// Dialogs that write operations.
import Autosuggest from '@cloudscape-design/components/autosuggest';
import Button from '@cloudscape-design/components/button';
import Checkbox from '@cloudscape-design/components/checkbox';
import FormField from '@cloudscape-design/components/form-field';
import Textarea from '@cloudscape-design/components/textarea';
import { useRef, useState, type ReactNode } from 'react';
import type { Pointed } from '../../worker/jobs/editing.ts';
import { editing } from '../../worker/workers.ts';
import { writePatch } from '../actions/edit.ts';
import { readOne, type Chosen } from '../actions/open.ts';
import { FilePicker } from '../common/FilePicker.tsx';
import { isFound, Search } from '../common/Search.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { TextView } from '../monaco/lazy.ts';
import { currentRequest, resultLines } from '../state/results.ts';
import { Dialog } from '../common/Dialog.tsx';

export function AddDialog({ pointed: { path, container } }: { readonly pointed: Pointed }): ReactNode {
  const [key, setKey] = useState('');
  const [value, setValue] = useState('');
  const run = (): Promise<void> => writePatch((request) => editing.writeAddition(request, path, key, value));
  return (
    <Dialog
      title={container.isList ? 'Add an item' : 'Add a key'}
      size="medium"
      actions={[{ label: 'Add', disabled: !container.isList && key === '', run }]}
    >
      <span>
        To <code>{container.text || 'the top level'}</code>
      </span>
      {!container.isList && (
        <FormField stretch label="Key">
          <Autosuggest
            expandToViewport
            hideEnteredTextOption
            value={key}
            options={container.keys.map((name) => ({ value: name }))}
            onChange={({ detail }) => setKey(detail.value)}
          />
        </FormField>
      )}
      <FormField stretch label="Value" description="YAML, so a map, a list or !Ref Name works too.">
        <Textarea value={value} spellcheck={false} rows={5} onChange={({ detail }) => setValue(detail.value)} />
      </FormField>
    </Dialog>
  );
}

export function StarterDialog(): ReactNode {
  const { value: resources = [], failure } = useAnswer(() => editing.listResources(currentRequest()), []);
  const [query, setQuery] = useState('');
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const run = (): Promise<void> => writePatch((request) => editing.writeStarters(request, ticked));
  return (
    <Dialog
      title="Override resources"
      size="medium"
      failure={failure}
      actions={[{ label: 'Write starter patches', disabled: ticked.length === 0, run }]}
    >
      <Search label="Search the resources" query={query} onChange={setQuery} />
      <div className="dialog-list">
        {resources
          .filter(({ id, type }) => isFound(query, id, type))
          .map(({ id, type }) => (
            <Checkbox
              key={id}
              checked={ticked.includes(id)}
              description={type}
              onChange={({ detail }) =>
                setTicked(detail.checked ? [...ticked, id] : ticked.filter((other) => other !== id))
              }
            >
              {id}
            </Checkbox>
          ))}
      </div>
    </Dialog>
  );
}

/** Closing the dialog by mistake must not cost the edits, so they are kept for as long as the result is the same. */
let draft: { readonly of: readonly string[]; readonly text: string } | undefined;

export function EditCopyDialog(): ReactNode {
  const [text, setText] = useState(() =>
    draft?.of === resultLines.patched ? draft.text : resultLines.patched.join('\n'),
  );
  const picker = useRef<HTMLInputElement>(null);
  function change(next: string): void {
    draft = { of: resultLines.patched, text: next };
    setText(next);
  }
  const open = async (chosen: readonly Chosen[]): Promise<void> => change((await readOne(chosen)).text);
  return (
    <Dialog
      title="Edit a copy"
      size="max"
      actions={[
        { label: 'Write the patch', run: () => writePatch((request) => editing.writeDifference(request, text)) },
      ]}
    >
      <div className="row spread">
        <span>Change this copy of the patched template as you like. The difference becomes operations.</span>
        <Button iconName="upload" onClick={() => picker.current?.click()}>
          Open a changed one
        </Button>
        <FilePicker ref={picker} label="A changed template" onChoose={open} />
      </div>
      <div className="dialog-editor">
        <TextView text={text} label="The copy" onChange={change} />
      </div>
    </Dialog>
  );
}
