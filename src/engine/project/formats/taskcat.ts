// .taskcat.yml: each test is an environment, in each of its regions.
import { folderOf, joinPath } from '../../base/paths.ts';
import { mapValues } from '../../base/records.ts';
import { own } from '../../document/tree/plain.ts';
import { textOf } from '../../document/tree/scalars.ts';
import { child, entriesOf, keySpan, mapNode, type Node, type SourceFile } from '../../document/tree/tree.ts';
import { isError, type Finding } from '../../findings/problem.ts';
import { Collector } from '../../parameters/files/collector.ts';
import { parseValues } from '../../parameters/files/parse-values.ts';
import { declaredIn, withDeferred, type ImportedSet } from '../import-values.ts';
import type { ReadStack } from '../read-stack.ts';
import { DEFAULT_ENVIRONMENT, newRecipe } from '../recipe.ts';
import {
  deployed,
  environmentOf,
  gathered,
  idOfTemplate,
  noTemplate,
  templateAt,
  textsIn,
  withRestDeferred,
} from './deployed.ts';
import type { Reader } from './formats.ts';

const OVERRIDES = '.taskcat_overrides.yml';
const FROM_OUTSIDE = "taskcat's overrides";
/** What people write where each user's overrides are to put a value. */
const IS_OVERRIDDEN = /^\W*(?:\w+[-_ ])?over+ide(?:n|[-_ ]\w+)?\W*$|^<[^<>]+>$/i;

/** The later map wins. taskcat drops a key that the template does not declare. */
async function valuesFor(
  template: SourceFile,
  maps: readonly (Node | undefined)[],
  known: Record<string, string | undefined>,
  faults: Finding[],
): Promise<ImportedSet> {
  const secrecy = new Map((await declaredIn(newRecipe(template))).map(({ id, noEcho }) => [id, noEcho]));
  const collector = new Collector(faults);
  const winners = new Map(maps.flatMap((map) => [...entriesOf(map).keys()].map((key) => [key, map] as const)));
  for (const [key, map] of winners) {
    const node = child(map, key) ?? mapNode([]);
    const isFlag = node.kind === 'scalar' && node.type === 'boolean';
    if (secrecy.has(key))
      collector.addNode(key, isFlag ? { ...node, text: textOf(node) ?? '' } : node, keySpan(map, key));
  }
  const { values, spans } = collector.set();
  const filled = mapValues(values, (text) =>
    text.replaceAll(/\$\[taskcat_(\w+)\]/gi, (whole, name: string) => {
      const other = /^getval_(.+)/i.exec(name)?.[1];
      // A copy of a secret would be stored as any other value is.
      if (other !== undefined) return (!secrecy.get(other) && own(values, other)) || whole;
      return own(known, name.toLowerCase()) ?? whole;
    }),
  );
  return withDeferred({ values: filled, spans }, (text) => (IS_OVERRIDDEN.test(text) ? FROM_OUTSIDE : undefined));
}

export const read: Reader = async (index, readFile, _, { remote, root }) => {
  const folder = folderOf(index.name);
  const overrides = await readFile(joinPath(folder, OVERRIDES));
  const [config, overriding] = [index, overrides].map((file) => file && parseValues(file));
  const faults = [config, overriding].flatMap((parsed) => parsed?.findings.filter(isError) ?? []);
  const [general, project, tests] = ['general', 'project', 'tests'].map((key) => child(config?.root, key));
  const listed = entriesOf(tests).size > 0 ? entriesOf(tests) : new Map([[DEFAULT_ENVIRONMENT.name, undefined]]);
  const stacks: ReadStack[] = [];
  for (const [name, test] of listed) {
    const setting = (key: string): Node | undefined => child(test, key) ?? child(project, key) ?? child(general, key);
    const path = textOf(setting('template'));
    const template = path === undefined ? undefined : await templateAt(path, folder, readFile, remote);
    if (path !== undefined && !template) faults.push(noTemplate(path, setting('template')?.source));
    if (!template) continue;
    const layers = (key: string) => [test, project, general].map((holder) => child(holder, key));
    const maps = layers('parameters').toSpliced(2, 0, overriding?.root);
    const tags = layers('tags')
      .reduce((all, map) => all.addMap(map), new Collector([]))
      .set().values;
    const regions = textsIn(setting('regions'));
    for (const region of regions.length > 0 ? regions : [undefined]) {
      const known = { current_region: region, project_name: textOf(child(project, 'name')), test_name: name };
      const given = await valuesFor(template, maps, known, faults);
      const rest = await withRestDeferred(template, given, FROM_OUTSIDE, keySpan(tests, name) ?? project?.source);
      faults.push(...rest.faults);
      const set = { ...rest.set, region, tags, stackName: textOf(child(test, 'stack_name')) };
      const environment = await environmentOf(template, regions.length > 1 ? `${name}-${region}` : name, set);
      stacks.push(deployed(template, { id: idOfTemplate(template.name, root), environments: [environment] }));
    }
  }
  return { stacks: gathered(stacks), findings: [], faults, covers: (name) => name === overrides?.name };
};
