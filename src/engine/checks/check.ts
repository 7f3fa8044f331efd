// RESOLVED ─each check, on each stack→ findings, and what was not checked
import { uniqueBy } from '../base/collections.ts';
import { RecentResults } from './recent.ts';
import { dialectOf } from '../document/tree/dialect.ts';
import { placeOf } from '../findings/locate.ts';
import { isError, type Finding, type NotChecked } from '../findings/problem.ts';
import { excerpt, messageOf } from '../base/text.ts';
import { distinct, ofStack, type Rendering } from '../pipeline/rendering.ts';
import type { Stack } from '../pipeline/stack.ts';
import { blame } from './blame.ts';
import { CHECK_LIMITS } from './limits.ts';
import type { Check, Checked, CheckInput, CheckOptions, CheckReport, PathFinding } from './model.ts';
import { ValidatorMemory } from './validator-memory.ts';
import { stackId } from '../query/place.ts';
import type { Survey } from '../query/site.ts';
import { surveyOf } from '../query/survey.ts';

async function reportOf(check: Check, input: CheckInput): Promise<CheckReport> {
  try {
    return await check.run(input);
  } catch (thrown) {
    const cause = excerpt(messageOf(thrown), 200).replace(/\.?$/, '.');
    const reason = `${check.name} could not be checked: ${cause}`;
    const rules = check.speaksFor === 'team' ? await policiesNotRun(input.policies, 'Guard did not finish') : [];
    return { findings: [], notChecked: [{ code: 'crashed', id: stackId(input.stack), reason }, ...rules] };
  }
}

async function policiesNotRun(policies: CheckInput['policies'], cause: string): Promise<NotChecked[]> {
  const { rulesNotRun } = await import('./policies/read-rules.ts');
  return policies.flatMap((file) => rulesNotRun(file, cause));
}

interface Given extends CheckInput {
  readonly known: PathFinding[];
}

/** The pipeline lists a template that is past one of its own limits. */
const isStopped = ({ resolution }: Stack): boolean => resolution.findings.some(({ code }) => code === 'limit');
const isTooLarge = ({ resolution }: Stack): boolean => resolution.resources.length > CHECK_LIMITS.resources;

function givenIn({ stack: top, stacks, recipe, inputs }: Rendering, options: CheckOptions): Given[] {
  const { runPolicies, recent = new RecentResults(), validator = new ValidatorMemory() } = options;
  let surveyed: Survey | undefined;
  const survey = (): Survey => (surveyed ??= surveyOf(top, options.neighbours));
  const shared = { survey, policies: recipe.policies ?? [], runPolicies, recent, validator };
  return stacks.map((stack) => {
    // A stack set that goes to the root's region goes to one that may only be assumed.
    const { region } = stack.inputs.region === inputs.region ? recipe.environment : stack.inputs;
    return { ...shared, stack, root: stack.resolution.root, dialect: dialectOf(stack.template), region, known: [] };
  });
}

async function checkStack(given: Given, checks: readonly Check[], { inputs }: Rendering): Promise<Checked> {
  const { stack, dialect, policies, known } = given;
  if (isStopped(stack)) return { findings: [], notChecked: [] };
  if (isTooLarge(stack)) {
    const reason = `It has more than the limit of ${CHECK_LIMITS.resources.toLocaleString('en')} resources, so none was checked.`;
    const rules = await policiesNotRun(policies, 'a template is past a limit');
    return { findings: [], notChecked: [{ code: 'limit', id: stackId(stack), reason }, ...rules] };
  }
  const placeKey = ({ span }: Finding): string => JSON.stringify(span && placeOf(span, stack.layout));
  const reported = new Set(stack.findings.filter(isError).map(placeKey));
  const findings: Finding[] = [];
  const notChecked: NotChecked[] = [];
  for (const check of checks) {
    const report = await reportOf(check, given);
    const blamed = report.findings.flatMap((one) => blame(one, check, { stack, dialect, values: inputs.values }) ?? []);
    // The resolver has had its say on whatever it could work out.
    for (const finding of blamed)
      if (check.reads === 'resolved' || !reported.has(placeKey(finding))) findings.push(finding);
    for (const finding of report.findings) known.push(finding);
    for (const gap of report.notChecked ?? []) notChecked.push(gap);
  }
  return { findings: ofStack(stack, findings), notChecked };
}

/** What the checks add to the pipeline's own findings, in every stack of a rendering. What the user caused comes first. */
export async function checkRendering(rendering: Rendering, options: CheckOptions): Promise<Checked> {
  const { stack, failed, recipe } = rendering;
  // The rendering has said why there is no template.
  if (!rendering.source.template && rendering.source.notChecked) return { findings: [], notChecked: [] };
  if (!stack || failed) {
    const cause = failed ? 'It or a patch has an error' : 'It is no CloudFormation template';
    return {
      findings: [],
      notChecked: [{ code: 'broken', id: recipe.template.name, reason: `${cause}, so no resource was checked.` }],
    };
  }
  const results: Checked[] = [];
  const { CHECKS } = await import('./check-list.ts');
  const checks = CHECKS.filter((one) => (options.thorough || one.pace === 'quick') && (options.runs?.(one) ?? true));
  const all = givenIn(rendering, options);
  for (const given of all.filter((one) => !isStopped(one.stack) && !isTooLarge(one.stack)))
    for (const check of checks) check.start?.(given);
  for (const given of all) results.push(await checkStack(given, checks, rendering));
  const refused = new Set(
    rendering.findings.flatMap((one) => (one.code === 'invalid-value' && isError(one) ? (one.fields ?? []) : [])),
  );
  // A value that its own parameter refuses never reaches a resource.
  const isEcho = ({ fields = [] }: Finding): boolean => fields.length > 0 && fields.every((id) => refused.has(id));
  const findings = distinct(results.flatMap((result) => result.findings).filter((finding) => !isEcho(finding)));
  const gaps = results.flatMap((result) => result.notChecked);
  return {
    findings: findings.toSorted((a, b) => Number(b.origin === 'user') - Number(a.origin === 'user')),
    notChecked: uniqueBy(gaps, ({ id, reason }) => id + reason),
  };
}

/** Everything that is wrong with a rendering, and everything that was left out: the pipeline's part and the checks'. */
export async function allProblems(rendering: Rendering, options: CheckOptions): Promise<Checked> {
  const { findings, notChecked } = await checkRendering(rendering, options);
  return { findings: [...rendering.findings, ...findings], notChecked: [...rendering.notChecked, ...notChecked] };
}
