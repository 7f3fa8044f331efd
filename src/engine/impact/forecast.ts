// two projects ─patch, resolve→ two stacks ─compare→ FORECAST
import { locate } from '../document/locate.ts';
import { isError, type Finding } from '../document/problem.ts';
import { Comparison } from './compare.ts';
import { graphOf } from './graph.ts';
import type { Forecast, Graph } from './model.ts';
import { replacedByField } from './replacing-fields.ts';
import { UpdateRenderer } from '../pipeline/baseline.ts';
import { printView } from '../pipeline/output.ts';
import { renderingAt } from '../pipeline/rendering.ts';
import { withDescendants, type Stack } from '../pipeline/stack.ts';
import { projectOf } from '../project/select.ts';
import type { Recipe } from '../project/recipe.ts';
import { Renderer } from '../pipeline/render.ts';
import { loadTypes } from '../resource-types/catalog.ts';

type Matches = Recipe['children'];

export class StackReader {
  async source(recipe: Recipe): Promise<{ source?: Stack }> {
    return { source: (await new Renderer().render(recipe, { asCloudFormation: true })).stack };
  }

  load(stack: Stack, _recipe: Recipe, _matches: Matches): { stack: Stack } {
    return { stack };
  }

  /** The resolved text of a nested stack, with what its parent passes it. */
  async preview(recipe: Recipe, children: Matches, id: string): Promise<string | undefined> {
    const nested = renderingAt(await new Renderer().render({ ...recipe, children }), id);
    return nested && printView(nested, 'resolved');
  }
}

const NOTHING = { resources: [], unchanged: 0, flags: [], stacks: [], notes: [], replacedByField: [] };

export class Forecaster {
  private readonly updates = new UpdateRenderer();

  /** There is no graph where either side cannot be read. */
  async forecast(
    before: Recipe,
    after: Recipe,
    matches: Matches = {},
  ): Promise<{ forecast: Forecast; graph?: () => Graph }> {
    const recipe = { ...before, children: matches };
    const [update] = await this.updates.render(
      projectOf({ ...after, children: matches }, 'stack'),
      { kind: 'stack', stack: 'stack', recipe, hasValues: true },
      { environment: after.environment.name },
    );
    const [was, is] = [update?.before, update?.after].map((side) => {
      const { failed = true, stack, stacks = [], findings = [] } = side?.rendering ?? {};
      const shown = failed ? findings : stacks.flatMap((one) => one.findings).filter(({ brief }) => !brief);
      return { stack: failed ? undefined : stack, findings: shown.filter(isError) };
    });
    const located = (findings: readonly Finding[], { template }: Recipe) =>
      findings.map((finding) => locate(finding, template.name));
    if (!was?.stack || !is?.stack) {
      const problems = [...located(was?.findings ?? [], before), ...located(is?.findings ?? [], after)];
      return { forecast: { ...NOTHING, problems } };
    }

    const notes = (update?.assumptions ?? []).map(
      ({ parameters }) =>
        `Only one side has a value for ${parameters.join(', ')} (NoEcho), so it is taken as unchanged.`,
    );
    const { stack } = is;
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
      graph: () => graphOf(stack, impacts),
    };
  }
}
