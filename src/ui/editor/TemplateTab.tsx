import { useRef, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { isManifestName, isPipelineTemplate, MAPPING_FILE_NAME, mappingOf } from '../../engine/sources/kind.ts';
import { updateWorkspace } from '../../workspace/store.ts';
import { withUndo } from '../actions/edit.ts';
import { download } from '../actions/hand-out.ts';
import { readOne, type Chosen } from '../actions/open.ts';
import { Choice } from '../common/Choice.tsx';
import { FilePicker } from '../common/FilePicker.tsx';
import { Menu } from '../common/Menu.tsx';
import { FileEditor, TextView } from '../monaco/lazy.ts';
import { useResults } from '../state/results.ts';
import { openedWorkspace, useView, useWorkspace } from '../state/view.ts';

function addMapping(): void {
  const lines = (useResults.getState().form?.fields ?? []).map(
    ({ id }) => `${id}: {{ service_instance.inputs.${id} | tojson }}\n`,
  );
  const text = `# Each key is a parameter of the template. Remove those that keep their own field.\n${lines.join('')}`;
  updateWorkspace(({ extras }) => ({ extras: [...extras, { name: MAPPING_FILE_NAME, text }] }));
  useView.setState({ templateFile: MAPPING_FILE_NAME });
}

function makeTemplate(name: string): void {
  updateWorkspace(({ template, extras }) => ({
    template: extras.find((file) => file.name === name) ?? template,
    extras: extras.map((file) => (file.name === name ? template : file)),
  }));
  useView.setState({ templateFile: undefined });
}

/** For a template that was generated anew: the patches and values stay. */
async function replaceFile(name: string, chosen: readonly Chosen[]): Promise<void> {
  const { text } = await readOne(chosen);
  const { template, extras } = openedWorkspace();
  const change =
    name === template.name
      ? { template: { name, text } }
      : { extras: extras.map((file) => (file.name === name ? { name, text } : file)) };
  withUndo(change, `Replaced ${name}.`);
}

export function TemplateTab(): ReactNode {
  const names = useWorkspace(useShallow(({ template, extras }) => [template, ...extras].map(({ name }) => name)));
  const [main = ''] = names;
  const picker = useRef<HTMLInputElement>(null);
  const wanted = useView(({ templateFile }) => templateFile);
  const request = useView(({ reveal }) => reveal);
  const hasMapping = useWorkspace((workspace) => mappingOf(workspace) !== undefined);
  const generated = useResults((results) => results.generated?.text);
  const [showsGenerated, setShowsGenerated] = useState(false);
  if (request && showsGenerated) setShowsGenerated(false);
  const name = names.find((other) => other === wanted) ?? main;
  const isGenerated = showsGenerated && generated !== undefined;
  // A bundle has a template for its instances and one for its pipeline.
  const twin = names
    .slice(1)
    .find(
      (other) =>
        /(?:infrastructure|pipeline)\/[^/]+$/.test(other) &&
        !isManifestName(other) &&
        !other.endsWith(MAPPING_FILE_NAME),
    );
  const fileNamed = (): string =>
    [openedWorkspace().template, ...openedWorkspace().extras].find((file) => file.name === name)?.text ?? '';
  const entries = [
    twin !== undefined && {
      text: `Render the ${isPipelineTemplate({ name: twin, text: '' }) ? 'pipeline' : 'instance'} template`,
      run: () => makeTemplate(twin),
    },
    name !== main && name !== twin && { text: 'Render this file as the template', run: () => makeTemplate(name) },
    generated !== undefined && {
      text: 'Show the text that it renders to',
      checked: isGenerated,
      run: () => setShowsGenerated(!isGenerated),
    },
    !hasMapping && { text: 'Add a Proton mapping file', run: addMapping },
    { text: 'Replace with a file…', run: () => picker.current?.click() },
    { text: 'Save this file', run: () => download(name, fileNamed()) },
    name !== main && {
      text: 'Remove this file',
      run: () =>
        withUndo({ extras: openedWorkspace().extras.filter((file) => file.name !== name) }, `Removed ${name}.`),
    },
  ];
  function choose(templateFile: string): void {
    setShowsGenerated(false);
    useView.setState({ templateFile });
  }
  return (
    <div className="pane">
      <div className="row bar">
        <div className="grow">
          {names.length > 1 ? (
            <Choice ariaLabel="File" options={names} value={name} onChange={choose} />
          ) : (
            <span className="muted clipped">{name}</span>
          )}
        </div>
        <Menu variant="icon" ariaLabel="File actions" entries={entries} />
        <FilePicker
          ref={picker}
          label="A newer version of this file"
          onChoose={(chosen) => replaceFile(name, chosen)}
        />
      </div>
      {isGenerated ? (
        <TextView text={generated} label="The rendered text" />
      ) : (
        <FileEditor name={name} kind="template" />
      )}
    </div>
  );
}
