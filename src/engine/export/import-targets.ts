// Which environment a set of imported values goes into. The values of two stacks never end up in one.
import { baseName, folderOf } from '../base/paths.ts';
import { namesOf } from '../base/records.ts';
import type { SourceFile } from '../document/tree/tree.ts';
import type { Environment } from '../model/environment.ts';
import { freeName } from '../project/file-names.ts';
import { environmentNameOf } from '../project/formats/folder/belonging.ts';
import type { ImportedSet } from '../project/import-values.ts';
import { DEFAULT_ENVIRONMENT, type Recipe } from '../project/recipe.ts';
import { valueAt } from '../sources/inputs.ts';

type Placed = Pick<ImportedSet, 'stackName' | 'region' | 'account' | 'inputs'>;

const stackOf = ({ stackName, inputs }: Placed): unknown => stackName || valueAt(inputs, ['service_instance', 'name']);

/** Nothing where one of them does not say which stack it is. */
function isSameStack(a: Placed, b: Placed): boolean | undefined {
  if (!stackOf(a) || !stackOf(b)) return undefined;
  const isElsewhere = (['region', 'account'] as const).some((key) => a[key] && b[key] && a[key] !== b[key]);
  return stackOf(a) === stackOf(b) && !isElsewhere;
}

const stemOf = ({ name }: SourceFile): string => baseName(name).replace(/\.\w+$/, '');

export class ImportTargets {
  private readonly taken: string[] = [];
  private readonly recipe: Recipe;
  private readonly files: readonly SourceFile[];
  private readonly isUntouched: boolean;

  constructor(recipe: Recipe, files: readonly SourceFile[], isUntouched: boolean) {
    this.recipe = recipe;
    this.files = files;
    this.isUntouched = isUntouched;
  }

  next(set: ImportedSet, file: SourceFile, isOneOfSeveral: boolean): Environment {
    const { environment: inView, environments = [inView] } = this.recipe;
    const isAlone = !isOneOfSeveral && this.files.length === 1;
    const name = isOneOfSeveral || isAlone ? set.name : this.nameOf(file);
    const free = [inView, ...environments].filter(
      (one) => !this.taken.includes(one.name) && isSameStack(one, set) !== false,
    );
    // SAM calls its only set "default", which says nothing of where it is meant to go.
    const named =
      isAlone && name === DEFAULT_ENVIRONMENT.name
        ? undefined
        : (name ?? (isAlone ? undefined : DEFAULT_ENVIRONMENT.name));
    const used = [...this.taken, ...namesOf(environments)];
    const target =
      free.find((one) => isSameStack(one, set)) ??
      free.find((one) => one.name === named) ??
      (isAlone && free[0] === inView
        ? { ...inView, ...(this.isUntouched && name && { name }) }
        : { ...DEFAULT_ENVIRONMENT, name: freeName(named ?? set.stackName ?? inView.name, used) });
    this.taken.push(target.name);
    return target;
  }

  /** Its own, or its folder's where that says more: `dev` for `dev/params.json`. */
  private nameOf(file: SourceFile): string {
    const stem = stemOf(file);
    const { name: template } = this.recipe.template;
    const meaningOf = (path: string): string => environmentNameOf(path, { id: '', template });
    const isTelling =
      meaningOf(stem) !== DEFAULT_ENVIRONMENT.name &&
      !this.files.some((other) => other !== file && stemOf(other) === stem);
    const folder = isTelling ? DEFAULT_ENVIRONMENT.name : meaningOf(folderOf(file.name));
    return folder === DEFAULT_ENVIRONMENT.name ? stem : folder;
  }
}
