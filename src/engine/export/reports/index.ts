// This folder's part of the engine's door. The writers load on first use.
import type { Report } from './model.ts';
import type { SarifOptions } from './sarif.ts';

export { checkReport, failedReport } from './check.ts';
export { gateDecision, impactReport, type GatedForecast } from './impact.ts';
export type { Report } from './model.ts';
export { reviewReport } from './review.ts';

export const reportMarkdown = async (report: Report): Promise<string> =>
  (await import('./markdown.ts')).markdownOf(report);

export const reportSarif = async (report: Report, options: SarifOptions): Promise<object> =>
  (await import('./sarif.ts')).sarifOf(report, options);
