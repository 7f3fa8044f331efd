import Icon from '@cloudscape-design/components/icon';
import { memo, type ReactNode } from 'react';
import { baseName, excerpt, plural } from '../../engine/helpers.ts';
import type { Merged, NotChecked, Place, Problem, Selection } from '../../engine/index.ts';
import { editing } from '../../worker/workers.ts';
import { select, updateEnvironment } from '../../workspace/store.ts';
import { applyFix, setValue, writePatch } from '../actions/edit.ts';
import { undoable } from '../actions/undo.ts';
import { AcceptButton } from '../accept/AcceptButton.tsx';
import { AddChildButton } from '../common/AddChildButton.tsx';
import { LinkButton } from '../common/LinkButton.tsx';
import { setExpand } from '../editor/expand-setting.ts';
import { attempt } from '../state/notices.ts';
import { showStack } from '../state/page.ts';
import { rendered, useResults } from '../state/results.ts';
import { openedStack, openedWorkspace, reveal, revealField } from '../state/view.ts';
import { ICONS } from './Standing.tsx';

const ABOUT_VALUES = new Set<Problem['code']>(['missing-value', 'invalid-value', 'rule']);

/** With these, nothing is left to check or to deploy, so accepting them is not offered. */
const TO_MEND = new Set<string>(['syntax', 'missing-value', 'broken', 'crashed', 'limit']);

/** The field at which the user would fix it, if it is about a value. */
function fieldOf({ code, fields = [], origin }: Problem): string | undefined {
  const { form, sourceForm, supplied } = useResults.getState();
  if (!ABOUT_VALUES.has(code) && origin !== 'user') return undefined;
  return fields.find((id) =>
    id.includes('.')
      ? sourceForm
      : !Object.hasOwn(supplied, id) && (form?.fields.some((field) => field.id === id) ?? sourceForm),
  );
}

/** Parameter files are read when they are opened, and not kept. */
const isAtHand = ({ file }: Place): boolean => openedWorkspace().project.files.some(({ name }) => name === file);

async function bringIntoView(where: readonly Selection[] = []): Promise<void> {
  const { stack, environment } = openedWorkspace().selection;
  const near =
    where.find((one) => one.stack === stack && one.environment === environment) ??
    where.find((one) => one.environment === environment) ??
    where[0];
  if (near) select(near);
  showStack();
  await rendered();
}

/** `app in dev, prod`, with only as much as tells them apart in this project. */
function whereText(where: readonly Selection[]): string {
  const { stacks } = openedWorkspace().project;
  const ids = [...new Set(where.map(({ stack }) => stack))];
  const names = [...new Set(where.map(({ environment }) => environment))].join(', ');
  const hasChoice = stacks.some(({ environments }) => environments.length > 1);
  return [stacks.length > 1 && (ids.length > 3 ? plural(ids.length, 'stack') : ids.join(', ')), hasChoice && names]
    .filter(Boolean)
    .join(' in ');
}

/** Fills in the values with which a problem shows, and goes to the first field that is left to the user. */
async function setChoice({ values, toFill, region }: NonNullable<Problem['choice']>): Promise<void> {
  const entries = Object.entries(values);
  const names = [...Object.keys(values), ...(region ? ['the region'] : [])];
  if (names.length > 0)
    undoable(`Set ${excerpt(names.join(', '))}.`, () => {
      for (const [id, value] of entries) setValue(id, value);
      if (region) updateEnvironment(() => ({ region }));
    });
  await rendered();
  const field = toFill[0] ?? entries[0]?.[0];
  if (field !== undefined) revealField(field);
}

/** Where it was found. Absent for what the stack in view has. */
interface Scoped {
  readonly where?: readonly Selection[] | undefined;
}

type Remedy = { readonly title: string; readonly run: () => unknown } | false | undefined;

function remediesOf(problem: Problem & Scoped): Remedy[] {
  const { fix, patch, code, fields: [field] = [], setting, where, choice } = problem;
  const toChoose = choice && {
    title: choice.region || Object.keys(choice.values).length > 0 ? 'Set these values' : 'Go to the field',
    run: () => bringIntoView(where).then(() => setChoice(choice)),
  };
  // A problem from elsewhere may be about an earlier version of the text, so it is mended once it is in view.
  if (where) return [toChoose];
  const isStray =
    code === 'unknown-parameter' && field !== undefined && !Object.hasOwn(useResults.getState().supplied, field);
  return [
    fix && { title: fix.title, run: () => applyFix(problem) },
    patch && { title: patch.title, run: () => writePatch((request) => editing.writeOperations(request, patch.text)) },
    toChoose,
    setting === 'expand' && !openedStack().expand && { title: 'Turn on expand', run: () => setExpand(true) },
    isStray && {
      title: 'Drop the value',
      run: () => undoable(`Dropped the value of ${field}.`, () => setValue(field, undefined)),
    },
  ];
}

/** By a second click, another problem's button may stand under the pointer. */
const RemedyButton = ({ remedy }: { readonly remedy: Remedy }): ReactNode =>
  remedy && <LinkButton onClick={({ detail }) => detail < 2 && attempt(remedy.run)}>{remedy.title}</LinkButton>;

function PlaceButton({ place, where }: { readonly place: Place } & Scoped): ReactNode {
  const text = `${baseName(place.file)}:${place.range.line}:${place.range.column}`;
  return isAtHand(place) ? (
    <LinkButton
      className="place"
      title={place.file}
      onClick={() => void bringIntoView(where).then(() => reveal(place))}
    >
      {text}
    </LinkButton>
  ) : (
    <span className="muted place">{text}</span>
  );
}

function Where({ where }: Scoped): ReactNode {
  const text = where && whereText(where);
  return text && <span className="state where">{text}</span>;
}

export const ProblemRow = memo(
  function ProblemRow({ problem }: { readonly problem: Problem & Partial<Merged<Problem>> }): ReactNode {
    const { severity, message, code, where } = problem;
    async function jump(): Promise<void> {
      await bringIntoView(where);
      const field = fieldOf(problem);
      if (field !== undefined) revealField(field);
      else if (isAtHand(problem)) reveal(problem);
    }
    return (
      <li className={`problem ${severity}`}>
        <Icon name={ICONS[severity]} ariaLabel={severity} />
        <button type="button" className="message" onClick={() => void jump()}>
          {message}
        </button>
        {remediesOf(problem).map((remedy, index) => (
          <RemedyButton key={index} remedy={remedy} />
        ))}
        {severity !== 'info' && !TO_MEND.has(code) && <AcceptButton what={{ problem, where }} />}
        {problem.nestedIn && <span className="state where">{excerpt(problem.nestedIn.join(', '))}</span>}
        <Where where={where} />
        <PlaceButton place={problem} where={where} />
      </li>
    );
  },
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);

export function NotCheckedRow({ gap }: { readonly gap: Merged<NotChecked> }): ReactNode {
  const { code, id, reason, place, where } = gap;
  return (
    <li className="problem warning">
      <Icon name="status-not-started" ariaLabel="not checked" />
      <span className="message">
        <strong>{id}</strong>: {reason}
      </span>
      {code === 'nested-stack' && where[0] && <AddChildButton stack={where[0].stack} id={id} />}
      {!TO_MEND.has(code) && <AcceptButton what={{ gap: { code, id, reason }, where }} />}
      <Where where={where} />
      {place && <PlaceButton place={place} where={where} />}
    </li>
  );
}
