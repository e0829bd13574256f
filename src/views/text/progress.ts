import { MOUNT_CHECK, RUN_LEASES } from '../../api/names.ts';
import { withdrawalText } from '../../engine/routing/withdrawal.ts';
import { taskKey } from '../../engine/tasks.ts';
import type { RunEvent } from '../../protocol/events.ts';
import type { AttemptId, TaskId } from '../../protocol/ids.ts';
import type { Result } from '../../protocol/result.ts';
import { endsByItself } from '../../workflow/kinds/index.ts';
import { type Line, type Piece, type Style, styled } from '../line.ts';
import { spendingText, toolCallText, verdictText } from './agents.ts';
import { eventDetail } from './events.ts';
import {
  bold,
  brief,
  dim,
  duration,
  failure,
  indent,
  label,
  linesOf,
  outcome,
  phase,
  plural,
  withMessage,
} from './format.ts';
import { answerText, listingText } from './mcp.ts';
import { outputLines } from './runs.ts';
import { repeatedCallLines, spiralSummary } from './spirals.ts';

/** Where the text begins, after the time and the mark. */
export const MARGIN = 9;

const STOPS = {
  Cancelled: 'The Run was cancelled',
  Deleted: 'The Run was deleted',
  TimedOut: 'The Run timed out',
  BudgetExceeded: 'A budget is spent',
  Superseded: 'A newer Run replaces this one',
  Skipped: 'The Run is skipped',
  ConcurrencyDeadlock: 'The Run would wait for ever',
};

/** Their own beginnings and ends tell nothing that the verdict does not. */
export const isDiagnosing = (event: object): boolean =>
  'stage' in event && (event.stage === 'inspect' || event.stage === 'diagnose');

/** Tells a Run's story as its events arrive. Lines are only ever added, so a log file reads like a terminal. */
export class Progress {
  #start = 0;
  #name = '';
  #outputs: Record<string, string> = {};
  /** The steps that only wait for the clock, and so have no other event to show that they have begun. */
  #timers = new Set<string>();
  /** The items of the steps that have a matrix. */
  readonly #combinations = new Map<string, string[]>();
  readonly #questions = new Map<string, string>();
  /** Each task's latest attempt. Whether its exit code counts as a success shows only in what follows it. */
  readonly #attempts = new Map<string, { id: AttemptId; began?: number; result?: Result }>();
  readonly #pairs = new Map<string, string | undefined>();
  readonly #calls: Array<Extract<RunEvent, { type: 'ModelCalled' }>> = [];

  /** A visit's or item's time and spending. */
  #costOf({ step, visit, item, call, at }: TaskId & { at: number }, began: number | undefined): Piece {
    const calls = this.#calls.filter((it) => it.step === step && it.visit === visit && it.item === (item ?? it.item));
    const parts = [
      began !== undefined && duration(at - began),
      calls.length > 0 && !call && spendingText(calls),
    ].filter(Boolean);
    return parts.length > 0 ? dim(` [${parts.join(', ')}]`) : '';
  }

  #valuesOf({ step, item, call }: TaskId): Piece {
    const values = item === undefined || call ? undefined : this.#combinations.get(step)?.[item];
    return values === undefined ? '' : dim(` ${brief(values, 100)}`);
  }

  lines(event: RunEvent): Line[] {
    if ('step' in event && event.step === MOUNT_CHECK) return [];
    if (isDiagnosing(event) && event.type !== 'ModelCalled' && event.type !== 'AttemptWaiting') return [];
    const line = (style: Style, mark: string, ...text: Piece[]): Line[] => [
      [dim(duration(event.at - this.#start).padStart(MARGIN - 3)), ' ', styled(style, mark), ' ', ...text],
    ];
    const key = 'step' in event ? taskKey(event) : '';
    const latest = this.#attempts.get(key);
    switch (event.type) {
      case 'RunStarted':
        this.#timers = new Set(event.pinned.workflow.steps.filter(endsByItself).map(({ name }) => name));
        for (const { name, forEach } of event.pinned.workflow.steps)
          if (forEach?.matrix) this.#combinations.set(name, []);
        [this.#start, this.#name] = [event.at, event.run.name];
        return [
          [
            'Run ',
            bold(event.run.name),
            event.retryOf ? `, a retry of ${event.retryOf.run.name}` : '',
            event.description ? `: ${brief(event.description)}` : '',
          ],
        ];
      case 'InputsRendered':
        this.#questions.set(event.step, event.inputs.question ?? '');
        if (event.inputs.items && this.#combinations.has(event.step))
          this.#combinations.set(event.step, event.inputs.items);
        if (this.#timers.has(event.step)) {
          return line('yellow', '…', bold(label(event)), ` waits ${eventDetail(event)}`);
        }
        return event.inputs.items
          ? line('cyan', '▶', bold(label(event)), ` has ${plural(event.inputs.items.length, 'item')}`)
          : [];
      case 'GroupAwaited':
        return line('yellow', '…', brief(event.message, 500));
      case 'LeasesAwaited':
        return line(
          'yellow',
          '…',
          key === RUN_LEASES ? 'The Run' : bold(label(event)),
          withMessage(' waits', event.message),
        );
      case 'ChildStarted':
        this.#attempts.set(key, { id: event, began: event.at });
        return line('cyan', '▶', bold(label(event)), ` started the Run ${event.child.name}`);
      case 'GateOpened': {
        const [first = '', ...rest] = linesOf(this.#questions.get(event.step) ?? '');
        return [...line('yellow', '?', bold(label(event)), ` asks: ${first}`), ...indent(rest, MARGIN)];
      }
      case 'AttemptWaiting':
        return event.reason ? line('yellow', '…', bold(label(event)), withMessage(' waits', event.message)) : [];
      case 'PodChanged':
        if (event.state !== 'StartError') return [];
        return line('yellow', '…', bold(event.step), withMessage(' cannot start yet', event.message));
      case 'AttemptStarted': {
        this.#attempts.set(key, { id: event, began: event.at });
        const pair = this.#pairs.get(key);
        return event.call
          ? []
          : line('cyan', '▶', bold(label(event)), this.#valuesOf(event), ` started${pair ? ` with ${pair}` : ''}`);
      }
      case 'ModelCalled':
        this.#calls.push(event);
        return [];
      case 'SpiralDetected':
        return [
          ...line('yellow', '!', bold(label(event)), ` is in a spiral. ${spiralSummary(event)}`),
          ...indent(repeatedCallLines(event).map(dim), MARGIN),
        ];
      case 'ToolCalled':
        return line('cyan', '▶', bold(label(event)), ` calls ${toolCallText(event)}`);
      case 'McpServerDue':
        return line('cyan', '▶', bold(label(event)), ` starts the MCP server ${event.tool}`);
      case 'McpServerReady':
        return line('dim', '-', bold(label(event)), dim(` offers ${listingText(event)}`));
      case 'McpCallAnswered':
        return line(
          event.isError ? 'red' : 'green',
          event.isError ? '✗' : '✓',
          bold(label(event)),
          ` ${answerText(event)}`,
        );
      case 'DiagnosisRequested':
        return latest?.result
          ? line('yellow', '…', bold(label(latest.id)), ` ${failure(latest.result)}; diagnosing`)
          : [];
      case 'Diagnosed':
        if (latest) latest.result = undefined;
        return line('yellow', '!', bold(label(event)), ` has the verdict ${verdictText(event.diagnosis)}`);
      case 'AttemptEnded':
        this.#attempts.set(key, { id: event, began: latest?.began, result: event.result });
        return [];
      case 'AttemptQueued': {
        this.#attempts.delete(key);
        this.#pairs.set(key, event.pair);
        if (!latest?.result || (latest.id.stage === 'checkout' && latest.id.attempt === event.attempt)) return [];
        const retry = `; trying again${event.delaySecs > 0 ? ` in ${event.delaySecs}s` : ''}`;
        return line('yellow', '↻', bold(label(latest.id)), ` ${failure(latest.result)}${retry}`);
      }
      case 'CallEnded':
      case 'ItemEnded':
      case 'VisitEnded': {
        this.#attempts.delete(key);
        if (event.result.passedOver)
          return line('dim', '-', bold(label(event)), dim(withMessage(' was passed over', event.result.message)));
        const took = this.#costOf(event, latest?.began);
        const text = [bold(label(latest?.id ?? event)), this.#valuesOf(event), ` ${outcome(event.result)}`, took];
        return event.result.reason ? line('red', '✗', ...text) : line('green', '✓', ...text);
      }
      case 'FailureRetired':
        if (event.by === event.step) return [];
        return line('green', '↺', bold(event.by), ' supersedes the failure of ', bold(event.step));
      case 'EdgesWithdrawn':
        return line('dim', '-', bold(event.step), dim(`: ${withdrawalText(event)}`));
      case 'StepSkipped':
        return line('dim', '-', bold(event.step), dim(withMessage(' was skipped', event.message)));
      case 'RunStopping':
        return line('yellow', '!', STOPS[event.reason]);
      case 'OutputsRendered':
        this.#outputs = event.outputs;
        return [];
      case 'RunRefused':
        return [
          ['The Run never started: ', phase(event.phase), ` (${event.reason})`],
          ...indent(linesOf(event.message)),
        ];
      case 'RunEnded': {
        const why = event.phase === 'Succeeded' ? '' : withMessage('', event.message);
        const spent = this.#calls.length > 0 ? ` (${spendingText(this.#calls)})` : '';
        const took = ` after ${duration(event.at - this.#start)}${spent}`;
        return [['Run ', bold(this.#name), ' ', phase(event.phase), took, why], ...outputLines(this.#outputs)];
      }
      default:
        return [];
    }
  }
}
