import type { Finding } from '../findings/problem.ts';
import { excerpt } from '../base/text.ts';

/** In a list of problems the message names its field. At the field, `brief` is enough. */
export const aboutField = (id: string, finding: Finding): Finding => ({
  ...finding,
  message: `${excerpt(id, 255)}: ${finding.message}`,
  brief: finding.message,
  fields: [id],
});

export const missingFields = (findings: readonly Finding[]): string[] =>
  findings.flatMap(({ code, fields = [] }) => (code === 'missing-value' ? fields : []));
