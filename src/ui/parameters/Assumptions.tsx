import ExpandableSection from '@cloudscape-design/components/expandable-section';
import FormField from '@cloudscape-design/components/form-field';
import Input from '@cloudscape-design/components/input';
import { useState, type ReactNode } from 'react';
import { own } from '../../engine/document/plain.ts';
import { updateEnvironment } from '../../workspace/store.ts';
import { withValue } from '../actions/edit.ts';
import { useResults } from '../state/results.ts';
import { useEnvironment } from '../state/view.ts';

export function Assumptions(): ReactNode {
  const unknowns = useResults((results) => results.unknowns);
  const assumed = useEnvironment((environment) => environment.assumed);
  const [isOpen, setOpen] = useState(false);
  if (unknowns.length === 0) return null;
  const assume = (key: string, text: string): void =>
    updateEnvironment((environment) => ({ assumed: withValue(environment.assumed, key, text || undefined) }));
  return (
    <ExpandableSection
      headerText={`Known at deploy time (${unknowns.length})`}
      headingTagOverride="h3"
      expanded={isOpen}
      onChange={({ detail }) => setOpen(detail.expanded)}
    >
      {isOpen && (
        <div className="fields">
          <span className="muted">
            Only AWS knows these. A value that you assume is used in the preview, and marked there.
          </span>
          {unknowns.map(({ key, label, isList }) => (
            <FormField
              key={key}
              stretch
              label={label}
              info={own(assumed, key) && <span className="state assumed">Assumed</span>}
              constraintText={isList && 'A list, separated by commas'}
            >
              <Input
                value={own(assumed, key) ?? ''}
                placeholder="Unknown"
                spellcheck={false}
                onChange={({ detail }) => assume(key, detail.value)}
              />
            </FormField>
          ))}
        </div>
      )}
    </ExpandableSection>
  );
}
