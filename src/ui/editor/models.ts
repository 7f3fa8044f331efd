// One model for each of the workspace's files, kept in step with it both ways, so that undo survives a change of tab.
import { commonPrefix, commonSuffix } from '../../engine/helpers.ts';
import type { Problem } from '../../engine/index.ts';
import { workspaceStore } from '../../workspace/store.ts';
import { filesOf, setFileText } from '../actions/edit.ts';
import { useProblems } from '../state/problems.ts';
import { useResults } from '../state/results.ts';
import { openedWorkspace } from '../state/view.ts';
import { LANGUAGE, monaco, rangeOf } from '../monaco/setup.ts';

interface Held {
  readonly model: monaco.editor.ITextModel;
  /** The workspace's text as of the last exchange. */
  text: string;
  /** The model's version that gave that text. One that was put into it may have other line ends there. */
  version?: number;
  markers: string;
  viewState: monaco.editor.ICodeEditorViewState | null;
}

const held = new Map<string, Held>();
let isFollowing = false;

export const fileOf = (model: monaco.editor.ITextModel): string | undefined =>
  [...held].find(([, one]) => one.model === model)?.[0];

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  info: monaco.MarkerSeverity.Info,
};

function mark(name: string, one: Held): void {
  const isAboutText = ({ file, code, fields }: Problem): boolean =>
    file === name && !(code === 'missing-value' && !fields?.[0]?.includes('.') && !useResults.getState().sourceForm);
  const markers = useProblems
    .getState()
    .all.filter(isAboutText)
    .map(({ severity, message, range }) => ({ ...rangeOf(range).toJSON(), severity: SEVERITIES[severity], message }));
  const key = JSON.stringify(markers);
  if (key !== one.markers) monaco.editor.setModelMarkers(one.model, 'cfn-tailor', markers);
  one.markers = key;
}

/** As one small edit, which keeps the caret and can be undone. */
function follow(one: Held, text: string): void {
  const { model } = one;
  const [old, next] = [model.getValue(), text.replaceAll(/\r?\n/g, model.getEOL())];
  const start = commonPrefix(old, next);
  const end = commonSuffix(old, next, start);
  const range = monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(old.length - end));
  isFollowing = true;
  model.pushStackElement();
  model.pushEditOperations([], [{ range, text: next.slice(start, next.length - end) }], () => null);
  model.pushStackElement();
  if (model.getValue() !== next) model.setValue(text);
  isFollowing = false;
  one.text = text;
  delete one.version;
}

export function heldFor(name: string): Held {
  const known = held.get(name);
  if (known) return known;
  const text = filesOf(openedWorkspace()).find((file) => file.name === name)?.text ?? '';
  const one: Held = { model: monaco.editor.createModel(text, LANGUAGE), text, markers: '[]', viewState: null };
  if (text === '') one.model.updateOptions({ tabSize: 2, insertSpaces: true });
  one.model.onDidChangeContent(({ changes: [change, ...more], isEolChange, isFlush }) => {
    if (isFollowing) return;
    const version = one.model.getVersionId();
    const isOnlyChange = change && more.length === 0 && !isEolChange && !isFlush && one.version === version - 1;
    const edit = isOnlyChange
      ? { offset: change.rangeOffset, removed: change.rangeLength, text: change.text }
      : undefined;
    Object.assign(one, { version, text: one.model.getValue() });
    setFileText(name, one.text, edit);
  });
  held.set(name, one);
  mark(name, one);
  return one;
}

workspaceStore.subscribe(({ workspace }, { workspace: before }) => {
  const files = workspace && workspace.id === before?.id ? filesOf(workspace) : [];
  for (const [name, one] of held) {
    const text = files.find((file) => file.name === name)?.text;
    if (text === undefined) {
      held.delete(name);
      one.model.dispose();
    } else if (text !== one.text) follow(one, text);
  }
});

useProblems.subscribe(() => held.forEach((one, name) => mark(name, one)));
