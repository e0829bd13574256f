import { type Line, type Style, styled } from '../../views/line.ts';
import { bold, indent, plural } from '../../views/text/format.ts';
import type { Finding } from './finding.ts';

const STYLES: Record<Finding['status'], Style> = { ok: 'green', warning: 'yellow', fault: 'red', skipped: 'dim' };
const WIDTH = 9;

export function findingLines({ check, status, message, advice, commands = [] }: Finding): Line[] {
  const mend = [...(advice ? [advice] : []), ...indent(commands)];
  return [[styled(STYLES[status], status.padEnd(WIDTH)), bold(check), `: ${message}`], ...indent(mend, WIDTH)];
}

export function countsOf(findings: Finding[]) {
  const count = (wanted: Finding['status']) => findings.filter(({ status }) => status === wanted).length;
  return { passed: count('ok'), faults: count('fault'), warnings: count('warning'), skipped: count('skipped') };
}

export function summaryLine(findings: Finding[]): string {
  const { passed, faults, warnings, skipped } = countsOf(findings);
  return `${passed} passed, ${plural(faults, 'fault')}, ${plural(warnings, 'warning')}, ${skipped} not checked.`;
}
