import { taskKey } from '../../../engine/tasks.ts';
import type { RunEvent } from '../../../protocol/events.ts';
import { spiralText } from '../../../protocol/spirals.ts';

export type KubernetesEvent = [type: 'Normal' | 'Warning', reason: string, message: string];

/** The Kubernetes Event, if any, that an event of the record deserves. */
export function kubernetesEventOf(event: RunEvent): KubernetesEvent | undefined {
  switch (event.type) {
    case 'RunStarted':
      return [
        'Normal',
        'Started',
        `Pinned ${event.workflowName ? `the Workflow ${event.workflowName}` : 'its own workflow'}.`,
      ];
    case 'GroupAwaited':
      return ['Normal', 'Queued', event.message];
    case 'GateOpened':
      return ['Normal', 'GateOpened', `${event.step} waits for an answer.`];
    case 'GateAnswered':
      return [
        'Normal',
        'GateAnswered',
        `${JSON.stringify(event.input.by)} answered ${event.step} with ${event.input.option}.`,
      ];
    case 'AttemptWaiting':
      return event.reason ? ['Warning', event.reason, `${event.step}: ${event.message}`] : undefined;
    case 'SpiralDetected':
      return ['Warning', 'SpiralDetected', `${taskKey(event)}: ${spiralText(event)}`];
    case 'FailureOpened':
      return ['Warning', 'StepFailed', `${event.step} failed: ${event.reason}.`];
    case 'RunStopping':
      return ['Normal', 'Stopping', `Stopping its steps: ${event.reason}.`];
    case 'RunRefused':
    case 'RunEnded':
      return [event.phase === 'Failed' ? 'Warning' : 'Normal', event.phase, event.message];
    default:
      return undefined;
  }
}
