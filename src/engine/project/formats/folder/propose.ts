// The project that the files of a folder suggest, where it has no project file.
import { uniqueBy } from '../../../base/collections.ts';
import { parametersOnce } from '../../../document/parse/parsed-once.ts';
import { baseName, folderOf, joinPath, relativePath } from '../../../base/paths.ts';
import { remembered } from '../../../base/remembered.ts';
import type { ReadFile } from '../../../expand/file-finder.ts';
import { spanIn } from '../../../findings/locate.ts';
import { error, isError, type Finding } from '../../../findings/problem.ts';
import type { SourceFile } from '../../../document/tree/tree.ts';
import { unwrapTemplate } from '../../../document/parse/unwrap.ts';
import { parametersOf } from '../../../parameters/form.ts';
import { inputTestAmong, patchesTemplate } from '../../../sources/meant-as-input.ts';
import type { Role } from '../../../sources/recognize.ts';
import { freeName } from '../../file-names.ts';
import { brokenSecrets, importValues, withImported, withoutMasks, type ImportedSet } from '../../import-values.ts';
import { isDeployment } from '../../../model/deployment.ts';
import type { ProjectEnvironment, ProjectStack } from '../../../model/project.ts';
import { tooManyDeployments, type OpenedProject } from '../../opened.ts';
import { DEFAULT_ENVIRONMENT, newRecipe, type Recipe } from '../../recipe.ts';
import { stackIdOf } from '../../select.ts';
import { PLACEHOLDER } from '../deployed.ts';
import type { Library, Reach } from '../formats.ts';
import { includedPath, readFormats, together } from '../read-formats.ts';
import { environmentNameOf, stackByPath, stackOfValues, type Candidate } from './belonging.ts';
import { isHidden, withoutToolFolders } from './hidden.ts';
import { isCodeOrProse, isFilledInFirst, libraryOf, roleInFolder, unreadFaults } from './library.ts';
import { projectText } from './project-text.ts';

interface Draft extends Candidate {
  readonly recipe: Recipe;
  /** As its format gave it. */
  readonly stack: ProjectStack;
  readonly patches: string[];
  /** The sets of values that were paired with it, each with its file and its environment's name. */
  readonly sets: { readonly file: string; readonly name: string; readonly set: ImportedSet }[];
  /** By file of values that may be meant for it: why it was not paired. */
  readonly unpaired: Map<string, string>;
}

export interface Proposed extends OpenedProject {
  readonly library?: Library | undefined;
}

/** Names that no environment has: the values under every one of them, and those that nobody deploys. */
const SHARED = /^(?:common|shared|base|defaults|globals?)$/;
const NOT_DEPLOYED = /(?:^|[._-])(?:examples?|samples?|tags|dist|tmpl|tpl)(?:[._-]|$)/i;

const NOT_UNDERSTOOD = 'It is not a template, a patch file, a policy or parameter values.';

const parameterIdsOf = remembered(
  (template: SourceFile) => new Set(parametersOf(parametersOnce(unwrapTemplate(template))).map(({ id }) => id)),
);

class Proposal {
  readonly kept = new Set<SourceFile>();
  readonly skipped = new Map<string, string>();
  readonly drafts: Draft[] = [];
  /** About the files that were meant as inputs. The rest of the project opens in spite of them. */
  readonly faults: Finding[] = [];
  private readonly isInput: (file: SourceFile) => boolean;

  private readonly root: string;

  constructor(templates: readonly SourceFile[], root: string) {
    this.root = root;
    this.isInput = inputTestAmong(templates);
  }

  /** The folders above the opened one name no stack and no environment. */
  private inside({ name, text }: SourceFile): SourceFile {
    return { name: relativePath(this.root, name), text };
  }

  private leaveOut(file: SourceFile, reason: string, faults: readonly Finding[] = []): void {
    const isForUs = faults.length > 0 && !isFilledInFirst(file) && this.isInput(file);
    if (isForUs) this.faults.push(...faults);
    else this.skipped.set(file.name, reason);
  }

  addUnknown(file: SourceFile): void {
    this.leaveOut(file, NOT_UNDERSTOOD, isCodeOrProse(file) ? [] : unreadFaults(file, this.isInput));
  }

  addStack(stack: ProjectStack, files: readonly SourceFile[]): void {
    const template = files.find(({ name }) => name === stack.template) ?? { name: stack.template, text: '' };
    this.drafts.push({
      id: freeName(
        stack.id,
        this.drafts.map(({ id }) => id),
      ),
      template: this.inside(template).name,
      // Only a file of values asks for them.
      get parameters() {
        return parameterIdsOf(template);
      },
      recipe: newRecipe(template, { extras: files.filter((file) => file !== template) }),
      stack,
      patches: [...stack.patches],
      sets: [],
      unpaired: new Map(),
    });
    for (const file of files) this.kept.add(file);
  }

  /** Those whose format does not say where they are deployed. */
  get unplaced(): Draft[] {
    return this.drafts.filter(({ stack }) => stack.environments.length === 0);
  }

  addPatch(file: SourceFile): void {
    if (!patchesTemplate(file.text)) return void this.skipped.set(file.name, 'It patches no part of a template.');
    const draft = stackByPath(this.inside(file), this.drafts);
    draft?.patches.push(file.name);
    const reason = 'It is a patch file, but its path does not tell for which stack.';
    if (draft) this.kept.add(file);
    else
      this.faults.push(
        error('project', `${reason} Name it after the stack, or list it in a cfn-tailor.yaml.`, spanIn(file)),
      );
  }

  async addValues(file: SourceFile): Promise<void> {
    const { sets, findings } = await importValues(newRecipe({ name: '', text: '' }), file);
    const fault = findings.find(isError);
    if (fault)
      return this.leaveOut(file, `It cannot be read as parameter values. ${fault.message}`, findings.filter(isError));
    const draft = stackOfValues(this.inside(file), sets, this.drafts);
    if ('reason' in draft) {
      const isLeftOver = draft.likely?.stack.environments.length === 0 && !NOT_DEPLOYED.test(baseName(file.name));
      if (isLeftOver) return void draft.likely.unpaired.set(file.name, draft.reason);
      return this.leaveOut(file, draft.reason);
    }
    if (draft.stack.environments.length > 0)
      return this.leaveOut(file, `Its keys fit ${draft.template}, which another tool's files deploy.`);
    const name = baseName(file.name).replace(stackIdOf(draft.template), '');
    if (NOT_DEPLOYED.test(name))
      return this.leaveOut(file, 'Going by its name, nothing is deployed with these values.');
    if (sets.some(({ values }) => Object.values(values).some((text) => PLACEHOLDER.test(text))))
      return this.leaveOut(file, 'It has placeholders, which something else fills in first.');
    const broken = (await Promise.all(sets.map((set) => brokenSecrets(draft.recipe, set)))).flat();
    this.faults.push(...(broken.length > 0 ? broken : findings));
    if (broken.length === 0) this.addSets(draft, file, sets);
  }

  /** A Proton spec, for the bundle that it lies in or the only one. */
  async addSpec(file: SourceFile): Promise<void> {
    const bundles = this.unplaced.filter(({ recipe }) => recipe.extras.length > 0);
    const draft = stackByPath(this.inside(file), bundles);
    const { sets = [], findings = [] } = draft ? await importValues(draft.recipe, file) : {};
    if (draft && sets.length > 0) this.addSets(draft, file, sets);
    else if (findings.some(({ code }) => code !== 'parameter-file')) this.faults.push(...findings);
    else this.skipped.set(file.name, 'It is a Proton spec, but fits no bundle here.');
  }

  private addSets(draft: Draft, file: SourceFile, sets: readonly ImportedSet[]): void {
    for (const set of sets) {
      const isOwnName = set.name !== undefined && (sets.length > 1 || set.name !== set.stackName);
      draft.sets.push({
        file: file.name,
        name: isOwnName ? set.name : environmentNameOf(this.inside(file).name, draft),
        set,
      });
    }
  }

  async stacks(policies: readonly SourceFile[]): Promise<ProjectStack[]> {
    const stacks: ProjectStack[] = [];
    for (const draft of this.drafts) {
      const { id, stack, patches } = draft;
      const environments = [...stack.environments, ...(await environmentsOf(draft))];
      if (environments.length === 0) environments.push(DEFAULT_ENVIRONMENT);
      const unpaired = draft.unpaired.size > 0 && { unpaired: Object.fromEntries(draft.unpaired) };
      stacks.push({ ...stack, ...unpaired, id, patches, policies: policies.map(({ name }) => name), environments });
    }
    return stacks;
  }
}

async function environmentsOf({ sets, recipe }: Draft): Promise<ProjectEnvironment[]> {
  const own = sets.filter(({ name }) => !SHARED.test(name));
  const shared = own.length > 0 ? sets.filter((one) => !own.includes(one)) : [];
  const environments: ProjectEnvironment[] = [];
  for (const one of own.length > 0 ? own : sets) {
    const layers = [...shared, one];
    const name = freeName(
      one.name,
      environments.map((other) => other.name),
    );
    const plain = await Promise.all(layers.map(({ set }) => withoutMasks(recipe, set)));
    environments.push(
      plain.reduce<ProjectEnvironment>(withImported, {
        ...DEFAULT_ENVIRONMENT,
        name,
        params: layers.map(({ file }) => file),
      }),
    );
  }
  return environments;
}

export async function proposeProject(all: readonly SourceFile[], readFile: ReadFile, reach: Reach): Promise<Proposed> {
  const { root } = reach;
  const visible = withoutToolFolders(all, root);
  const { readings, files } = await readFormats(visible.files, readFile, reach);
  const given = together(readings, root);
  const findings: Finding[] = [given, ...given.stacks].flatMap((one) => one.findings);
  const vars = new Set(given.usedVars.map((name) => joinPath('', name)));
  const roles = new Map(files.filter(({ name }) => !vars.has(name)).map((file) => [file, roleInFolder(file)]));
  // Of what is hidden, only templates are taken up: a `.env` is no parameter file.
  const having = (role: Role): SourceFile[] =>
    files.filter((file) => roles.get(file) === role && (role === 'template' || !isHidden(file.name, root)));

  const templates = having('template');
  const proposal = new Proposal(templates, root);
  const deployed = given.stacks.flatMap(({ stack, files: own }) => own.filter(({ name }) => name === stack.template));
  const { roots, library } = await libraryOf(templates, deployed, root);
  for (const { stack, files: own } of given.stacks) proposal.addStack(stack, own);
  for (const stack of roots)
    proposal.addStack(
      { ...stack, environments: [] },
      templates.filter(({ name }) => name === stack.template),
    );
  const policies = having('policy');
  const companions = [...having('mapping'), ...having('ytt-values'), ...having('schema')];
  for (const file of [...templates, ...policies, ...companions]) proposal.kept.add(file);
  for (const file of having('patch')) proposal.addPatch(file);
  for (const file of having('values')) await proposal.addValues(file);
  for (const file of having('spec')) await proposal.addSpec(file);
  for (const file of having('unknown')) proposal.addUnknown(file);

  const stacks = await proposal.stacks(policies);
  const faults = [...given.faults, ...proposal.faults];
  if (stacks.length === 0 && !findings.some(isError)) findings.push(error('project', 'There is no template here.'));
  findings.push(...tooManyDeployments(stacks.reduce((sum, { environments }) => sum + environments.length, 0)));
  const kept = uniqueBy([...proposal.kept], ({ name }) => name);
  const only = readings.length === 1 && roots.length === 0 ? readings[0] : undefined;
  const included = new Set(proposal.drafts.flatMap(({ id, stack }) => (stack.environments.length > 0 ? id : [])));
  const isPlain = ({ template, patches, environments, source }: ProjectStack): boolean =>
    roots.some((one) => one.template === template && one.source === source) &&
    patches.length === 0 &&
    !environments.some(isDeployment) &&
    companions.every(({ name }) => folderOf(name) !== folderOf(template));
  const proposedFile = projectText({
    root,
    include: readings.filter(({ kind, stacks: own }) => kind !== 'bundle' && own.length > 0).map(includedPath),
    templates: templates.map(({ name }) => name),
    policies: policies.map(({ name }) => name),
    stacks: stacks.filter((stack) => !included.has(stack.id) && !isPlain(stack)),
  });
  return {
    kind: only?.kind === 'bundle' || only?.kind === 'assembly' ? only.kind : 'proposal',
    file: only?.file,
    project: findings.some(isError) ? undefined : { files: kept, stacks },
    findings: [...findings, ...faults],
    skipped: [
      ...visible.skipped,
      ...given.skipped,
      ...Array.from(proposal.skipped, ([file, reason]) => ({ file, reason })),
    ],
    usedVars: given.usedVars,
    included: [...included],
    proposedFile,
    library,
  };
}
