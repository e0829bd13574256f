import { addsAttempt } from '../../protocol/recovery.ts';
import { totalOf, type Usage } from '../../protocol/usage.ts';
import { spiralsOf } from '../spirals.ts';
import { callerOf, taskKey } from '../tasks.ts';
import { type Handlers, update } from './handlers.ts';
import { close, open } from './tasks.ts';

const plus = (sum: Usage | undefined, more: Usage): Usage => ({
  tokens: (sum?.tokens ?? 0) + more.tokens,
  costUsd: (sum?.costUsd ?? 0) + more.costUsd,
});

export const agentHandlers = {
  ModelCalled({ spending }, { id, step, tokens, costUsd }) {
    const usage = { tokens: totalOf(tokens), costUsd };
    spending.calls.add(id);
    spending.total = plus(spending.total, usage);
    spending.bySteps.set(step, plus(spending.bySteps.get(step), usage));
  },

  SpiralDetected(state, event) {
    const task = state.tasks.get(taskKey(event));
    if (task) task.spirals = [...spiralsOf(task), event];
  },

  ToolCalled(state, event) {
    const caller = callerOf(state, event);
    if (!caller) return;
    caller.calls = { count: event.call, results: (caller.calls?.results ?? new Map()).set(event.id, undefined) };
    open(state, event, caller.from);
    const tool = {
      name: event.tool,
      id: event.id,
      arguments: event.arguments,
      ...(event.real && { real: event.real }),
    };
    update(state, event, event.mcp ? { tool: { ...tool, mcp: event.mcp }, phase: 'Calling' } : { tool });
  },

  CallEnded(state, event) {
    const [tool, caller] = [state.tasks.get(taskKey(event))?.tool, callerOf(state, event)];
    const server = tool?.isServer && caller?.servers?.get(tool.name);
    if (server) server.result = event.result;
    else caller?.calls?.results.set(tool?.id ?? '', event.result);
    close(state, event);
  },

  DiagnosisRequested(state, event) {
    state.recovery.diagnoses += 1;
    update(state, event, { phase: 'Briefing' });
  },

  Briefed(state, event) {
    const recovery = { attempts: 0, ...state.tasks.get(taskKey(event))?.recovery, brief: event.prompt };
    update(state, event, { phase: 'Briefed', recovery });
  },

  Diagnosed(state, event) {
    const { diagnosis } = event;
    const added = addsAttempt(diagnosis) ? 1 : 0;
    const attempts = (state.tasks.get(taskKey(event))?.recovery?.attempts ?? 0) + added;
    state.recovery.retries += added;
    state.recovery.latest = { ...diagnosis, step: taskKey(event) };
    update(state, event, {
      phase: 'Diagnosed',
      recovery: { attempts, diagnosis },
      ...(diagnosis.pair && { pair: diagnosis.pair }),
    });
  },
} satisfies Partial<Handlers>;
