// samconfig: each of its environments deploys the template that it names, or the one beside it.
import { folderOf, joinPath, stepsOf } from '../../base/paths.ts';
import { textOf } from '../../document/tree/scalars.ts';
import { keySpan, nodeAt, type Node } from '../../document/tree/tree.ts';
import type { ReadFile } from '../../expand/file-finder.ts';
import { isError, type Finding } from '../../findings/problem.ts';
import { isSamConfig, SAM_COMMANDS } from '../../parameters/files/format.ts';
import { samSets } from '../../parameters/files/sam.ts';
import { spanIn } from '../../findings/locate.ts';
import { brokenSecrets, withDeferred } from '../import-values.ts';
import type { ReadStack } from '../read-stack.ts';
import { DEFAULT_ENVIRONMENT, newRecipe } from '../recipe.ts';
import { deployed, environmentOf, gathered, idOfTemplate, PLACEHOLDER, withRestDeferred } from './deployed.ts';
import { environmentNameOf } from './folder/belonging.ts';
import type { Reader } from './formats.ts';
import { parsedSam, SamFiles } from './samconfig-files.ts';

const TEMPLATE_NAMES = ['template.yaml', 'template.yml', 'template.json'];
const FROM_OUTSIDE = 'the command line or the deployed stack';

/** What a build makes is not in the repository, so the template that it is made from stands for it. */
async function templateOf(root: Node, name: string, folder: string, readFile: ReadFile) {
  const named = [...SAM_COMMANDS, 'build'].flatMap((command) =>
    ['template_file', 'template'].flatMap((key) => textOf(nodeAt(root, [name, command, 'parameters', key])) ?? []),
  );
  for (const path of [...named.filter((one) => !stepsOf(one).includes('.aws-sam')), ...TEMPLATE_NAMES]) {
    const file = await readFile(joinPath(folder, path));
    if (file) return file;
  }
  return undefined;
}

export const read: Reader = async (index, readFile, _, reach) => {
  const parsed = parsedSam(index);
  const faults: Finding[] = [...parsed.findings];
  const files = new SamFiles(readFile, faults);
  const root = parsed.root && (await files.putIn(parsed.root, folderOf(index.name)));
  const sets = root && isSamConfig(root) ? samSets(root, faults, spanIn(index)) : [];
  const stacks: ReadStack[] = [];
  for (const given of root && !faults.some(isError) ? sets : []) {
    const { name = DEFAULT_ENVIRONMENT.name } = given;
    const template = root && (await templateOf(root, name, folderOf(index.name), readFile));
    const broken = template ? await brokenSecrets(newRecipe(template), given) : [];
    faults.push(...broken);
    if (!template || broken.length > 0) continue;
    const set = withDeferred(given, (text) => (PLACEHOLDER.test(text) ? 'a placeholder' : undefined));
    const rest = await withRestDeferred(template, set, FROM_OUTSIDE, keySpan(root, name));
    faults.push(...rest.faults);
    const byFile = environmentNameOf(index.name.slice(folderOf(index.name).length), { id: '', template: '' });
    const environment = await environmentOf(template, name === DEFAULT_ENVIRONMENT.name ? byFile : name, rest.set);
    const environments = [{ ...environment, params: [index.name] }];
    stacks.push(deployed(template, { id: idOfTemplate(template.name, reach.root), environments }));
  }
  const reason =
    'It deploys no template that is here. SAM takes the one beside it, unless template_file names another.';
  const skipped = stacks.length === 0 && !faults.some(isError) ? [{ file: index.name, reason }] : [];
  return { stacks: gathered(stacks), findings: [], faults, skipped, covers: (name) => files.names.includes(name) };
};
