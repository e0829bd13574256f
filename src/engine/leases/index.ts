export { type Claimant, Claimants, isHolder, isWaiter } from './contention.ts';
export { type Declaration, declare, isDeclared, runsToTell, standingsOf } from './declare.ts';
export { grant } from './grant.ts';
export { unconfirmedMessage, unreachableMessage } from './messages.ts';
export { reinstate } from './reinstate.ts';
export { type Rule, type Rules, rulesOf } from './rules.ts';
