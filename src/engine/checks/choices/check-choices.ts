// Checks a form beyond its present values: goals ─plan→ a few choices ─render, check→ faults, each with its least values.
import { excerpt, messageOf, plural } from '../../base/text.ts';
import { isError, type Finding, type NotChecked } from '../../findings/problem.ts';
import type { Rendering } from '../../pipeline/rendering.ts';
import type { Stack } from '../../pipeline/stack.ts';
import type { Recipe } from '../../project/recipe.ts';
import { checkRendering } from '../check.ts';
import { withoutIgnored } from '../ignored.ts';
import { CHECK_LIMITS } from '../limits.ts';
import type { Check, Checked, CheckOptions } from '../model.ts';
import { isBlank, restsOnAssumedRegion, waitsForInput } from '../on-its-own.ts';
import { causeOf, findingOf, type Fault } from './faults.ts';
import { goalsOf } from './goals.ts';
import { planOf, type Choice } from './plan.ts';
import { rootBindings, withValues, type Assignment, type Value, type Variable } from './variables.ts';

export interface ChoiceOptions extends Pick<CheckOptions, 'validator'> {
  readonly render: (recipe: Recipe, withSwitchedOff: boolean) => Promise<Rendering>;
  readonly isLocked: (field: string) => boolean;
  /** All that was found with the present values. */
  readonly present: Checked;
}

export interface CheckedChoices extends Checked {
  /** The nested templates that only a choice deploys. */
  readonly stacks: readonly Pick<Stack, 'prefix' | 'file' | 'isInline' | 'inStackSet' | 'inputs'>[];
}

const NOTHING: CheckedChoices = { findings: [], notChecked: [], stacks: [] };

/** Choices are checked side by side, so that some have work to do while others wait for the validator. */
const BATCH = { choices: 12, resources: 200 } as const;

const ABOUT_THE_FORM = new Set<Finding['code']>(['missing-value', 'unknown-parameter', 'pattern-unchecked']);

const changesIn = (assignment: Assignment): Assignment =>
  new Map([...assignment].filter(([{ current }, value]) => value !== current));

const gapKey = ({ code, id }: NotChecked): string => `${code} ${id}`;
const isRootRule = (finding: Finding): boolean => finding.code === 'rule' && !finding.nestedIn;

interface Trial {
  readonly rendering: Rendering;
  readonly findings: readonly Finding[];
}

class Sweep {
  readonly faults = new Map<string, Fault>();
  readonly gaps = new Map<string, NotChecked>();
  readonly stacks = new Map<string, CheckedChoices['stacks'][number]>();
  /** The choices that were planned, but that a rule refused after all. */
  refused = 0;
  private readonly base: Rendering;
  private readonly options: ChoiceOptions;
  /** By cause: whether the present values show it as an error. */
  private readonly known = new Map<string, boolean>();
  private readonly tried = new Map<string, Trial>();

  constructor(base: Rendering, options: ChoiceOptions) {
    this.base = base;
    this.options = options;
    for (const finding of options.present.findings) {
      const cause = causeOf(finding, base);
      this.known.set(cause, isError(finding) || this.known.get(cause) === true);
    }
  }

  async run(choices: readonly Choice[]): Promise<void> {
    const rendered: (readonly [Choice, Rendering])[] = [];
    for (const choice of choices) rendered.push([choice, await this.render(choice.assignment)]);
    const started = rendered.map(async ([{ assignment, isForBranch }, rendering]) => {
      const changes = changesIn(assignment);
      const runs = (check: Check): boolean => isForBranch || check.reads === 'resolved';
      return { ...(await this.check(rendering, changes, runs)), rendering, changes };
    });
    for (const { findings, notChecked, rendering, changes } of await Promise.all(started)) {
      if (this.isRefused(rendering)) this.refused++;
      for (const finding of findings) this.note(finding, rendering, changes);
      for (const gap of notChecked) this.gaps.set(gapKey(gap), gap);
      for (const { prefix, file, isInline, inStackSet, inputs } of rendering.stacks)
        this.stacks.set(`${prefix} ${file}`, { prefix, file, isInline, inStackSet, inputs });
    }
  }

  /** A choice was packed with values for other goals too. This drops those without which the fault still shows. */
  async reduced(cause: string, fault: Fault): Promise<Fault> {
    const isValidators = fault.finding.code.startsWith('aws-');
    let least = fault;
    const shows = async (assignment: Assignment): Promise<boolean> => {
      const { rendering, findings } = await this.trial(assignment, isValidators);
      const finding = findings.find(
        (one) => one.severity === fault.finding.severity && causeOf(one, rendering) === cause,
      );
      if (finding) least = { ...fault, finding, assignment, rendering };
      return finding !== undefined;
    };
    const drop = async (variables: readonly Variable[]): Promise<void> => {
      const assignment = new Map([...least.assignment].filter(([variable]) => !variables.includes(variable)));
      if (variables.length === 0 || this.tried.size >= CHECK_LIMITS.choiceTrials) return;
      if ((assignment.size > 0 && (await shows(assignment))) || variables.length === 1) return;
      await drop(variables.slice(0, variables.length >> 1));
      await drop(variables.slice(variables.length >> 1));
    };
    const isOwn = ({ id }: Variable): boolean => fault.finding.fields?.includes(id) ?? false;
    const all = [...fault.assignment.keys()];
    await drop(all.filter((variable) => !isOwn(variable)));
    await drop(all.filter(isOwn));
    return least;
  }

  /** The faults under one condition are narrowed down by the same trials. */
  private async trial(assignment: Assignment, withValidator: boolean): Promise<Trial> {
    const key = JSON.stringify([withValidator, Array.from(assignment, ([{ id }, value]) => [id, String(value)])]);
    const known = this.tried.get(key);
    if (known) return known;
    const rendering = await this.render(assignment);
    const { findings } = await this.check(rendering, assignment, ({ pace }) => pace !== 'slow' || withValidator);
    this.tried.set(key, { rendering, findings });
    return { rendering, findings };
  }

  private async render(assignment: Assignment): Promise<Rendering> {
    const { recipe } = this.base;
    const given = new Map<string, Value>(Array.from(changesIn(assignment), ([{ id }, value]) => [id, value]));
    const environment = withValues(recipe.environment, given);
    const rendering = await this.options.render({ ...recipe, environment }, false);
    // A region that was taken to reach a branch is still none that the user gave.
    return { ...rendering, recipe: { ...recipe, environment: { ...environment, region: recipe.environment.region } } };
  }

  /** A rule that the present values break as well is not held against a choice. */
  private isRefused(rendering: Rendering): boolean {
    return rendering.findings.some((one) => isRootRule(one) && !this.known.has(causeOf(one, rendering)));
  }

  private async check(rendering: Rendering, changes: Assignment, runs: (check: Check) => boolean): Promise<Checked> {
    if (this.isRefused(rendering)) return { findings: [], notChecked: [] };
    const checked = await checkRendering(rendering, {
      thorough: true,
      validator: this.options.validator,
      // A team's policies are about what is deployed, and may well forbid a choice that the template offers.
      runs: (check) => check.speaksFor === 'aws' && runs(check),
    });
    // A text field that was emptied to reach a branch waits for input, like one whose default is blank.
    const emptied = [...changes].flatMap(([{ id, offered }, value]) =>
      typeof value === 'string' && isBlank(value) && !offered.includes(value) ? id : [],
    );
    // A nested template whose own rule refuses the values says so itself, and makes nothing of them.
    const guarded = new Set(rendering.findings.flatMap(({ code, nestedIn = [] }) => (code === 'rule' ? nestedIn : [])));
    const isFault = (one: Finding): boolean =>
      one.severity !== 'info' &&
      !ABOUT_THE_FORM.has(one.code) &&
      one.code !== 'rule' &&
      !one.nestedIn?.every((path) => guarded.has(path)) &&
      !waitsForInput(one, rendering) &&
      !restsOnAssumedRegion(one, rendering) &&
      !one.fields?.some((id) => emptied.includes(id));
    return {
      findings: withoutIgnored([...rendering.findings, ...checked.findings], rendering).filter(isFault),
      notChecked: [...rendering.notChecked, ...checked.notChecked.filter(({ code }) => code !== 'broken')],
    };
  }

  private note(finding: Finding, rendering: Rendering, assignment: Assignment): void {
    const cause = causeOf(finding, rendering);
    const known = this.known.get(cause);
    if (known === true || (known === false && !isError(finding)) || assignment.size === 0) return;
    const first = this.faults.get(cause);
    if (!first || (isError(finding) && !isError(first.finding)))
      this.faults.set(cause, { finding, assignment, rendering, others: [] });
    else if (finding.message !== first.finding.message && finding.severity === first.finding.severity)
      first.others.push(new Map([...assignment].filter(([{ id }]) => finding.fields?.includes(id))));
  }
}

async function sweepOf(base: Rendering, root: Stack, options: ChoiceOptions): Promise<CheckedChoices> {
  const leavesOutStacks = base.stacks.some(({ resolution }) =>
    resolution.resources.some(({ state, type }) => state === 'left-out' && type === 'AWS::CloudFormation::Stack'),
  );
  const switchedOff = leavesOutStacks ? (await options.render(base.recipe, true)).switchedOff : [];
  const stacks = [...base.stacks, ...switchedOff];
  const bindings = rootBindings(root, options.isLocked, base.recipe.environment.region !== '');
  const { goals, rules } = goalsOf(stacks, bindings);
  const size = stacks.reduce((sum, { resolution }) => sum + resolution.resources.length, 1);
  const most = Math.min(CHECK_LIMITS.choices, Math.ceil(CHECK_LIMITS.choiceResources / size));
  const plan = planOf(goals, rules, bindings, most);
  const { choices } = plan;
  if (choices.length + plan.missed === 0) return NOTHING;

  const sweep = new Sweep(base, options);
  const batch = Math.min(BATCH.choices, Math.ceil(BATCH.resources / size));
  for (let at = 0; at < choices.length; at += batch) await sweep.run(choices.slice(at, at + batch));
  const findings: Finding[] = [];
  const errorsFirst = [...sweep.faults].toSorted(
    ([, a], [, b]) => Number(isError(b.finding)) - Number(isError(a.finding)),
  );
  for (const [cause, fault] of errorsFirst) findings.push(findingOf(await sweep.reduced(cause, fault)));
  for (const gap of options.present.notChecked) sweep.gaps.delete(gapKey(gap));
  const missed = plan.missed + sweep.refused;
  const reason = `Its form allows more choices than are tried, so ${plural(missed, 'case')} of a branch or an allowed value went unchecked.`;
  return {
    findings,
    notChecked: [...sweep.gaps.values(), ...(missed > 0 ? [{ code: 'choices', id: root.file, reason } as const] : [])],
    stacks: [...sweep.stacks.values()],
  };
}

/** What the other choices of the form add to what its present values show. */
export async function checkChoices(base: Rendering, options: ChoiceOptions): Promise<CheckedChoices> {
  // Both are listed as not checked already.
  if (!base.stack || base.failed || options.present.notChecked.some(({ code }) => code === 'limit')) return NOTHING;
  try {
    return await sweepOf(base, base.stack, options);
  } catch (thrown) {
    const cause = excerpt(messageOf(thrown), 200);
    const reason = `The choices of its form could not be checked: ${cause.replace(/\.?$/, '.')}`;
    return { ...NOTHING, notChecked: [{ code: 'crashed', id: base.stack.file, reason }] };
  }
}
