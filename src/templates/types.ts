import type { EventFields } from '../api/trigger.ts';
import type { RunScope } from '../protocol/scope.ts';

/**
 * How values enter the result: `text` as they are, `script` as shell data. `value` gives JSON text: of the
 * expression's own value if the template is a single `{{ }}`, otherwise of the rendered string.
 */
export type TemplateMode = 'text' | 'script' | 'value';

export type TemplateScope = {
  /** An optional argument without a value is absent. */
  args: Record<string, unknown>;
  run: RunScope;
  from: string[];
  /** Only the steps that have run. Templates see `outputJson` parsed, as `output`. */
  steps: Record<
    string,
    {
      stdout?: string;
      stderr?: string;
      exit_code: number;
      reason: string;
      outputJson: string;
      input: Record<string, unknown>;
      diagnosis?: Record<string, unknown>;
      commit?: string;
    }
  >;
  /** Templates see it parsed, as `item`. As text, its numbers keep their digits. */
  itemJson?: string;
  /** The same for a Trigger's `event`. */
  eventJson?: string;
  [extra: string]: unknown;
};

/** Names that are left out are not checked. */
export type TemplateOptions = {
  mode: TemplateMode;
  variables?: readonly string[];
  args?: readonly string[];
  steps?: readonly string[];
  event?: EventFields;
};

/** Everything that a template may read. A stream without a step stands for that stream of any step. */
export type TemplateReads = {
  args: ReadonlySet<string> | 'all';
  streams: ReadonlyArray<{ step: string | undefined; stream: 'stdout' | 'stderr' }>;
  steps: ReadonlySet<string> | 'all';
};

export type TemplateCheck = { problems: string[]; reads: TemplateReads };
