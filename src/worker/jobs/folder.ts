// A folder on disk: what it holds, and what has to be written to it.
import { locate, openProject, type OpenedProject, type Problem, type SourceFile } from '../../engine/index.ts';

export { planWriteBack as plan } from '../../engine/index.ts';

export async function open(
  files: readonly SourceFile[],
): Promise<Omit<OpenedProject, 'findings'> & { problems: Problem[] }> {
  const { findings, ...opened } = await openProject(files);
  return { ...opened, problems: findings.map((finding) => locate(finding, opened.file ?? '')) };
}
