// The live worker's own jobs, run in Node. Requests and replies cross as they do in the page.
import { DEFAULT_ENVIRONMENT, fileIn, newStack, withFile } from '../../src/engine/helpers.ts';
import type { Project } from '../../src/engine/index.ts';
import { withEnvironment } from '../../src/engine/project/edit.ts';
import { withText } from '../../src/worker/delta.ts';
import { jobsOver } from '../../src/worker/jobs.ts';
import { Sender } from '../../src/worker/request.ts';
import { MARK, type Case } from './cases.ts';

const IN_VIEW = { stack: 'stack0', environment: 'default', child: '' };

/** The first stack is the one in view. */
export const projectWith = (subjects: readonly Case[], environments = 1): Project => ({
  files: subjects.flatMap(({ template, patch }, index) => [
    { name: `template${index}`, text: template },
    { name: `patch${index}`, text: patch },
  ]),
  stacks: subjects.map((_, index) =>
    newStack(`template${index}`, {
      id: `stack${index}`,
      patches: [`patch${index}`],
      environments: Array.from({ length: environments }, (_, at) => ({
        ...DEFAULT_ENVIRONMENT,
        name: at ? `env${at}` : 'default',
      })),
    }),
  ),
});

let openings = 0;

export class Live {
  private readonly opening = ++openings;
  private readonly sender = new Sender();
  private readonly jobs = jobsOver({});
  private readonly subject: Case;
  private readonly typed = new Map<string, { offset: number; text: string }>();
  private project: Project;

  constructor(subject: Case, others: readonly Case[] = []) {
    this.subject = subject;
    this.project = projectWith([subject, ...others]);
  }

  private request() {
    const { project } = this;
    const request = {
      workspaceId: String(this.opening),
      project,
      selection: IN_VIEW,
      baseline: { kind: 'unpatched' },
      output: {},
    };
    return structuredClone(this.sender.pack([request]));
  }

  exported = () => this.jobs.answer('live', 'exportResult', { ...this.request(), args: ['patched'] });

  async update(project = this.project) {
    this.project = project;
    const { texts, readout } = structuredClone(await this.jobs.update(this.request(), this.opening));
    if (!texts) throw new Error(`${this.subject.name} does not render: ${readout.problems?.[0]?.message}`);
  }

  inField = (text: string, field = this.subject.field) =>
    this.update(
      withEnvironment(this.project, IN_VIEW, (old) => ({ ...old, values: { ...old.values, [field]: text } })),
    );

  /** As the editor does it, in the place of what was typed after that mark before. */
  private type(name: string, original: string, mark: string, text: string) {
    const [file, offset] = [fileIn(this.project, name), original.indexOf(mark) + mark.length];
    const last = this.typed.get(name) ?? { offset, text: '' };
    const edit = last.offset === offset ? { offset, removed: last.text.length, text } : undefined;
    this.typed.set(name, { offset, text });
    const next = withText(file, original.slice(0, offset) + text + original.slice(offset), edit);
    return this.update(withFile(this.project, next));
  }

  inPatch = (text: string) => this.type('patch0', this.subject.patch, MARK, text);

  inTemplate = (text: string, mark = MARK) => this.type('template0', this.subject.template, mark, text);
}
