// Changes to the workspace's files and values.
import { picked } from '../../engine/helpers.ts';
import type { Problem, Request, SourceFile, Values } from '../../engine/index.ts';
import { withText, type TextEdit } from '../../worker/delta.ts';
import type { Workspace } from '../../workspace/model.ts';
import { filesIn, viewOf } from '../../workspace/stack-view.ts';
import { updateEnvironment, updateStack } from '../../workspace/store.ts';
import { currentRequest } from '../state/results.ts';
import { openedStack, openedWorkspace, reveal } from '../state/view.ts';

/** All that the editor can show. */
export const filesOf = (workspace: Workspace): SourceFile[] => filesIn(viewOf(workspace));

/** A file of the team's stays as it is. */
export function setFileText(name: string, text: string, edit?: TextEdit): void {
  updateStack((stack) => {
    if (stack.template.name === name) return { template: withText(stack.template, text, edit) };
    const list = (['patches', 'policies', 'extras'] as const).find((key) =>
      stack[key].some((file) => file.name === name),
    );
    return list ? { [list]: stack[list].map((file) => (file.name === name ? withText(file, text, edit) : file)) } : {};
  });
}

export const withValue = (values: Values, key: string, value: string | undefined): Values =>
  value === undefined ? picked(values, (other) => other !== key) : { ...values, [key]: value };

/** No value takes the field back to its default. Either way it no longer comes from a file, or from the deployed stack. */
export const setValue = (id: string, value: string | undefined, environment?: string): void =>
  updateEnvironment(
    ({ values, previous, withheld, origins }) => ({
      values: withValue(values, id, value),
      ...(previous?.includes(id) && { previous: previous.filter((other) => other !== id) }),
      ...(withheld?.includes(id) && { withheld: withheld.filter((other) => other !== id) }),
      ...(origins && Object.hasOwn(origins, id) && { origins: picked(origins, (other) => other !== id) }),
    }),
    environment,
  );

/** A fix names a place in the text as it was, so it fits only once. */
const applied = new WeakSet<object>();

export function applyFix({ fix }: Pick<Problem, 'fix'>): void {
  const text = filesOf(openedWorkspace()).find(({ name }) => name === fix?.file)?.text;
  if (!fix || text === undefined || applied.has(fix)) return;
  applied.add(fix);
  const lines = text.split('\n');
  const offset = (line: number, column: number): number =>
    lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
  const { line, column, endLine, endColumn } = fix.range;
  setFileText(fix.file, text.slice(0, offset(line, column)) + fix.text + text.slice(offset(endLine, endColumn)));
}

/** Has a job write to the user's own patch file, which is the last. With `show`, the editor goes to the new text and selects a value on its last line. */
export async function writePatch(job: (request: Request) => Promise<string>, show = true): Promise<void> {
  // The job finds the file in the project, which so far may lack it.
  updateStack(({ patches }) => ({ patches }));
  const file = openedStack().patches.at(-1);
  const text = await job(currentRequest());
  if (!file || openedStack().patches.at(-1) !== file) throw new Error('The patch file changed meanwhile. Try again.');
  setFileText(file.name, text);
  const lines = text.trimEnd().split(/\r?\n/);
  const last = lines.at(-1) ?? '';
  // Braces stay, because an editor that is given one would add another.
  const [lead = last, brace] = /^\s*value: (?!\{\} #)(\{(?=.*\}$))?/.exec(last) ?? [];
  const [column, endColumn] = [lead.length + 1, last.length + (brace ? 0 : 1)];
  if (show)
    reveal({
      file: file.name,
      range: { line: lines.length, column, endLine: lines.length, endColumn },
    });
}
