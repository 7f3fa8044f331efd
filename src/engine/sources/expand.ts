import type { Problem } from '../document/problem.ts';
import type { SourceInput, SourceOutput } from './model.ts';

export async function expandSource(input: SourceInput): Promise<SourceOutput> {
  return { template: input.template, findings: [] };
}

/** Moves a problem in a template that was made to the line of the source that made it. */
export function atSource(problem: Problem, { template, sourceLines }: SourceOutput, input: SourceInput): Problem {
  if (!sourceLines || problem.file !== template?.name) return problem;
  const line = sourceLines[problem.range.line - 1] ?? sourceLines.at(-1) ?? 1;
  const { column, endColumn, endLine } = problem.range;
  const range = { line, column, endLine: line, endColumn: endLine === problem.range.line ? endColumn : column };
  return { ...problem, file: input.template.name, range, fix: undefined };
}
