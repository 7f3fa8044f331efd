// two projects ─patch, resolve→ two stacks ─compare→ FORECAST
import { withoutAnchors } from '../document/anchors.ts';
import { locate } from '../document/locate.ts';
import { own } from '../document/plain.ts';
import { printDocument } from '../document/print.ts';
import { isError, type Finding } from '../document/problem.ts';
import { Comparison } from './compare.ts';
import { graphOf } from './graph.ts';
import type { Forecast, Graph } from './model.ts';
import { replacedByField } from './replacing-fields.ts';
import { StackLoader, withDescendants, type ChildFiles, type Stack, type StackSource } from '../pipeline/stack.ts';
import { parametersOf } from '../parameters/form.ts';
import type { Recipe } from '../project/recipe.ts';
import { Renderer } from '../pipeline/render.ts';
import { loadTypes } from '../resource-types/catalog.ts';

type Matches = ChildFiles['matches'];

/** One version of a stack. Its nested stacks are looked for among the recipe's `extras`. */
export class StackReader {
  private readonly renderer = new Renderer();
  private readonly loader = new StackLoader();

  async source(recipe: Recipe): Promise<{ source?: StackSource; findings: readonly Finding[] }> {
    const { patched, template, inputs, failed, findings } = await this.renderer.patch(recipe, {
      asCloudFormation: true,
    });
    const errors = findings.filter(isError);
    if (failed || !patched) return { findings: errors };
    const root = template?.usesAliases ? withoutAnchors(patched.root) : patched.root;
    return {
      source: { file: recipe.template.name, template: root, changes: patched.changes, inputs },
      findings: errors,
    };
  }

  load(
    source: StackSource,
    { extras }: Recipe,
    matches: Matches,
    revealSecrets = true,
  ): { stack: Stack; findings: Finding[] } {
    return this.loader.load(source, { files: extras, matches }, revealSecrets);
  }

  /** The resolved text of a nested stack, with what its parent passes it. */
  async preview(recipe: Recipe, matches: Matches, id: string): Promise<string | undefined> {
    const { source } = await this.source(recipe);
    const nested =
      source &&
      withDescendants(this.load(source, recipe, matches, false).stack).find(({ prefix }) => prefix === `${id}/`);
    const document = nested && this.loader.documentOf(nested.file);
    return nested && document && printDocument(document, nested.resolution.root);
  }
}

/** AWS never tells a `NoEcho` value, so one that only one side has is taken to be the same on both. */
function withSharedSecrets(mine: StackSource, theirs: StackSource, notes: string[]): StackSource {
  const shared = parametersOf(mine.template).flatMap(({ id, noEcho, default: initial }) => {
    const value = own(theirs.inputs.values, id);
    return noEcho && initial === undefined && value !== undefined && own(mine.inputs.values, id) === undefined
      ? [[id, value] as const]
      : [];
  });
  if (shared.length > 0)
    notes.push(
      `Only one side has a value for ${shared.map(([id]) => id).join(', ')} (NoEcho), so it is taken as unchanged.`,
    );
  return { ...mine, inputs: { ...mine.inputs, values: { ...mine.inputs.values, ...Object.fromEntries(shared) } } };
}

const NOTHING = { resources: [], unchanged: 0, flags: [], stacks: [], notes: [], replacedByField: [] };

export class Forecaster {
  private readonly before = new StackReader();
  private readonly after = new StackReader();

  /** There is no graph where either side cannot be read. */
  async forecast(
    before: Recipe,
    after: Recipe,
    matches: Matches = {},
  ): Promise<{ forecast: Forecast; graph?: () => Graph }> {
    const [old, next] = [await this.before.source(before), await this.after.source(after)];
    const located = (findings: readonly Finding[], { template }: Recipe) =>
      findings.map((finding) => locate(finding, template.name));
    if (!old.source || !next.source)
      return {
        forecast: { ...NOTHING, problems: [...located(old.findings, before), ...located(next.findings, after)] },
      };

    const notes: string[] = [];
    const was = this.before.load(withSharedSecrets(old.source, next.source, notes), before, matches);
    const is = this.after.load(withSharedSecrets(next.source, old.source, notes), after, matches);
    const [oldStacks, stacks] = [withDescendants(was.stack), withDescendants(is.stack)];
    const types = await loadTypes(
      [...oldStacks, ...stacks].flatMap(({ resources }) => Array.from(resources.values(), ({ type }) => type)),
    );
    const { impacts, unchanged, flags } = new Comparison(was.stack, is.stack, types);
    const unexpanded = new Set(stacks.flatMap(({ resolution }) => resolution.unexpanded));
    if (unexpanded.size > 0)
      notes.push(`What ${[...unexpanded].join(' and ')} adds or changes is not part of the forecast.`);
    // What the baseline has too is no fault of this update.
    const inherited = new Set(was.findings.map(({ message }) => message));
    const findings = is.findings.map((finding): Finding =>
      inherited.has(finding.message) && finding.code !== 'nested-cycle' && finding.code !== 'limit'
        ? { ...finding, severity: 'warning' }
        : finding,
    );
    const [fault] = was.findings.filter(isError);
    if (fault && !is.findings.some(({ message }) => message === fault.message))
      notes.push(`The baseline has an error: ${fault.message}`);
    const oldChildren = new Map(
      oldStacks.flatMap(({ children }) => Array.from(children.values(), (nested) => [nested.id, nested])),
    );
    const nested = stacks.flatMap(({ children }) =>
      Array.from(children.values(), ({ id, wanted, file, notChecked }) => {
        const inBaseline = oldChildren.get(id)?.notChecked;
        return { id, wanted, file, notChecked: notChecked ?? (inBaseline && `In the baseline: ${inBaseline}`) };
      }),
    );
    return {
      forecast: {
        resources: impacts,
        unchanged,
        flags,
        stacks: nested,
        notes,
        problems: located(findings, after),
        replacedByField: replacedByField(is.stack, types),
      },
      graph: () => graphOf(is.stack, impacts),
    };
  }
}
