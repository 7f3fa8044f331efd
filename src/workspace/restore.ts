// A workspace from storage, a link or a zip. A first visit has none, so this is loaded with the first.
import { Ajv, type ValidateFunction } from 'ajv';
import { isJsonObject } from '../engine/helpers.ts';
import { fromFormat1, type Workspace1 } from './format-1.ts';
import { fromFormat2, type Workspace2 } from './format-2.ts';
import { newId, selectionIn, type Workspace } from './model.ts';
import { FORMAT_1, FORMAT_2, FORMAT_3 } from './schema.ts';

function reader<Shape>(schema: object, migrate: (valid: Shape) => Workspace): (data: unknown) => Workspace | false {
  let validate: ValidateFunction<Shape> | undefined;
  return (data) => {
    validate ??= new Ajv({ meta: false, validateSchema: false }).compile<Shape>(schema);
    return validate(data) && migrate(data);
  };
}

/** Format n is read by the nth of these. The last is the one that `toSaved` writes. */
const READERS = [
  reader<Workspace1>(FORMAT_1, fromFormat1),
  reader<Workspace2>(FORMAT_2, fromFormat2),
  reader<Workspace>(FORMAT_3, (workspace) => workspace),
];

/** Throws, with the reason, for what is damaged or comes from a newer release. */
export function fromSaved(saved: unknown, id = newId()): Workspace {
  const { version, workspace: data } = isJsonObject(saved) ? saved : {};
  if (typeof version === 'number' && version > READERS.length)
    throw new Error('It was made by a newer version of cfn-tailor. Reload the page, or update it.');
  const workspace = typeof version === 'number' && READERS[version - 1]?.(data);
  if (!workspace) throw new Error('It is damaged.');
  return { ...workspace, id, selection: selectionIn(workspace.project, workspace.selection) };
}

/** A workspace from a link or a zip. Its `origin` is only the sender's word until it has been held to the site's catalog. */
export interface Received {
  readonly workspace: Workspace;
  /** The catalog entry that it began as. Of that, format 2 has nothing but this id. */
  readonly entry: string | undefined;
}

export function received(saved: unknown): Received {
  const workspace = fromSaved(saved);
  const id = isJsonObject(saved) ? saved['entry'] : undefined;
  return { workspace, entry: workspace.origin?.entry ?? (typeof id === 'string' ? id : undefined) };
}
