// The tags and the policy that go to the stack itself. They come with an imported file, and leave with an export.
import { useState, type ReactNode } from 'react';
import { picked, tagRefusal } from '../../engine/helpers.ts';
import { updateEnvironment } from '../../workspace/store.ts';
import { undoable } from '../actions/undo.ts';
import { LinkButton } from '../common/LinkButton.tsx';
import { useEnvironment } from '../state/view.ts';
import { FieldGroup } from './FieldGroup.tsx';
import { TextControl } from './TextControl.tsx';

const setTag = (key: string, value: string): void =>
  updateEnvironment(({ tags }) => ({ tags: { ...tags, [key]: value } }));

const removeTag = (key: string): void =>
  undoable(`Removed the tag ${key}.`, () =>
    updateEnvironment(({ tags = {} }) => ({ tags: picked(tags, (one) => one !== key) })),
  );

const removePolicy = (): void =>
  undoable('Removed the stack policy.', () => updateEnvironment(() => ({ stackPolicy: undefined })));

function Tag({ name, value }: { readonly name: string; readonly value: string }): ReactNode {
  const refusal = tagRefusal(name, value);
  return (
    <div className="field">
      <span className="label">{name}</span>
      <div className="with-button">
        <TextControl aria-label={`Value of the tag ${name}`} value={value} onChange={(text) => setTag(name, text)} />
        <LinkButton aria-label={`Remove the tag ${name}`} onClick={() => removeTag(name)}>
          Remove
        </LinkButton>
      </div>
      <div className="messages">{refusal && <p className="warning">{refusal} Exports leave it out.</p>}</div>
    </div>
  );
}

function NewTag({ taken }: { readonly taken: readonly string[] }): ReactNode {
  const [draft, setDraft] = useState('');
  const key = draft.trim();
  function add(): void {
    if (key !== '' && !taken.includes(key)) setTag(key, '');
    setDraft('');
  }
  return (
    <div className="aside with-button">
      <TextControl
        aria-label="Key of another tag"
        placeholder="Key of another tag"
        value={draft}
        onChange={setDraft}
        onEnter={add}
      />
      <LinkButton onClick={add}>Add the tag</LinkButton>
    </div>
  );
}

export function StackTags(): ReactNode {
  const tags = Object.entries(useEnvironment((environment) => environment.tags) ?? {});
  const hasPolicy = useEnvironment(({ stackPolicy }) => stackPolicy !== undefined);
  return (
    <FieldGroup title={`Stack tags (${tags.length})`}>
      {tags.map(([name, value]) => (
        <Tag key={name} name={name} value={value} />
      ))}
      <NewTag taken={tags.map(([name]) => name)} />
      {hasPolicy && (
        <p className="aside">
          An imported stack policy goes into the CodePipeline export.{' '}
          <LinkButton onClick={removePolicy}>Remove the stack policy</LinkButton>
        </p>
      )}
    </FieldGroup>
  );
}
