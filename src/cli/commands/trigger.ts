import { type Command, Option } from 'commander';
import { globalsOf, positiveInteger, wantsJson } from '../options.ts';
import { timeSince } from '../run-filter.ts';

const time = (text: string) => timeSince(text, Date.now());

async function placeOf(name: string, command: Command) {
  const { connect } = await import('../cluster/index.ts');
  return { ...connect(globalsOf(command)), name, asJson: wantsJson(command) };
}

export function registerTrigger(program: Command): void {
  const trigger = program
    .command('trigger')
    .description('see what came to a Trigger, fire it by hand, or run past times');
  trigger
    .command('deliveries')
    .description('list the events that came to a Trigger, and why each did or did not start a Run')
    .argument('<trigger>', "a Trigger's name")
    .argument('[id]', 'show this delivery, with its event')
    .option('--limit <count>', 'how many to show', positiveInteger, 20)
    .action(async (name, id, { limit }, command) => {
      const { listDeliveries, showDelivery } = await import('../trigger/deliveries.ts');
      const place = await placeOf(name, command);
      await (id === undefined ? listDeliveries(place, limit) : showDelivery(place, id));
    });
  trigger
    .command('fire')
    .description("give a Trigger an event by hand, and print its Run's name")
    .argument('<trigger>', "a Trigger's name")
    .option('--event <file>', 'the fields of `event` as a JSON object; - is stdin')
    .addOption(new Option('--delivery <id>', 'the event of an earlier delivery').conflicts('event'))
    .option('--dry-run', 'only show the Run that would start, or why none would')
    .action(async (name, options, command) => {
      const { fire } = await import('../trigger/fire.ts');
      await fire(await placeOf(name, command), options);
    });
  trigger
    .command('backfill')
    .description("run a schedule's past times that have had no Run")
    .argument('<trigger>', "a Trigger's name")
    .requiredOption('--from <when>', 'the start: a time, a date (00:00 UTC), or a duration ago such as 7d', time)
    .requiredOption('--to <when>', 'the end, which is included too; 0s is now', time)
    .option('--dry-run', "only list the schedule's times")
    .action(async (name, options, command) => {
      const { backfill } = await import('../trigger/backfill.ts');
      await backfill(await placeOf(name, command), options);
    });
}
