// A team's catalog, from the files of its folder.
import { checkRendering } from '../checks/check.ts';
import { withoutIgnored } from '../checks/ignored.ts';
import { judged } from '../checks/on-its-own.ts';
import { RecentResults } from '../checks/recent.ts';
import { ValidatorMemory } from '../checks/validator-memory.ts';
import { publishCatalog } from '../export/catalog/publish.ts';
import { readCatalog, type CatalogFolder } from '../export/catalog/read.ts';
import { locateAll } from '../findings/locate.ts';
import { isError, warning, type Finding, type Problem } from '../findings/problem.ts';
import type { Project } from '../model/project.ts';
import type { Field } from '../parameters/model.ts';
import { ProjectRenderer } from '../pipeline/project-renderer.ts';
import type { Rendering } from '../pipeline/rendering.ts';
import { lockOf, type Locks } from '../project/locks.ts';
import { stackIn } from '../project/select.ts';
import { answerOf, placed, type Answer } from './input.ts';
import type { Session } from './session.ts';
import { otherChoices } from './stack-checks.ts';

/** Whoever fills in the form mends it, by typing another text or by obeying a rule. */
function isLeftToTheUser({ code, fields = [] }: Finding, { form }: Rendering, locks: Locks): boolean {
  const isFree = ({ id, options }: Field): boolean => fields.includes(id) && options.length === 0 && !lockOf(locks, id);
  return code === 'rule' || (form?.fields.some(isFree) ?? false);
}

/** An entry is a form to fill in, so each of its environments is checked as a template on its own is. */
async function faultsOf(project: Project): Promise<Problem[]> {
  const [renderer, recent, validator] = [new ProjectRenderer(), new RecentResults(), new ValidatorMemory()];
  const problems: Problem[] = [];
  for (const { stack, rendering } of await renderer.render(project)) {
    if (!rendering.stack || rendering.failed) continue;
    const checks = await checkRendering(rendering, {
      thorough: true,
      recent,
      validator,
      runs: ({ speaksFor }) => speaksFor === 'aws',
    });
    const own = judged(withoutIgnored([...rendering.findings, ...checks.findings], rendering), rendering, false);
    const others = await otherChoices({ renderer, project, stack }, rendering, checks, validator);
    const errors = [
      ...own.filter((one) => !isLeftToTheUser(one, rendering, stackIn(project, stack))),
      ...others.findings,
    ];
    const gaps = [...checks.notChecked, ...others.notChecked]
      .filter(({ code }) => code === 'choices' || code === 'crashed' || code === 'limit')
      .map(({ id, reason }) => warning('catalog', `Not checked: ${id}. ${reason}`));
    problems.push(...placed([...errors.filter(isError), ...gaps], rendering));
  }
  return problems;
}

/** The texts to publish under `catalog/`, by path. */
export async function published(
  _: Session,
  folder: CatalogFolder,
  defaultTitle: string,
): Promise<Answer<ReadonlyMap<string, string>>> {
  const catalog = await readCatalog(folder);
  const { files, findings } = catalog.findings.some(isError)
    ? { files: undefined, findings: catalog.findings }
    : await publishCatalog(catalog, defaultTitle);
  const problems = locateAll(findings, folder.path);
  if (problems.some(isError)) return { problems };
  for (const { project } of catalog.entries) problems.push(...(await faultsOf(project)));
  return answerOf(files, problems);
}

/** A project for each entry. */
export async function projects(_: Session, folder: CatalogFolder): Promise<Answer<Project[]>> {
  const { entries, findings } = await readCatalog(folder);
  const all = entries.map(({ project }) => project);
  return answerOf(all, locateAll(findings.filter(isError), folder.path));
}
