/** All that is known about a harness once it has gone. */
export interface Ending {
  exitCode: number;
  /** The final message. */
  result?: string;
  /** The runner ended it, some time after its result or its failure. */
  lingered?: boolean;
  /** It gave up on a verdict that fits the schema, which the runner's own check can explain. */
  misfit?: boolean;
  /** Why the runner ended it early. */
  refusal?: string;
  /** What the harness itself reported. */
  failure?: string;
  /** How its last call to the model failed, if it did. */
  apiError?: string;
  /** The model's `maxOutputTokens`, if its last answer ended there. */
  cutAt?: number;
  toolsMissing?: boolean;
  /** The end of its stderr. */
  complaint?: string;
}

export const TOOLS_MISSING = "The harness did not connect to the step's tools.";

function causeOf(ending: Ending): string | undefined {
  const { exitCode, result, lingered, misfit, refusal, failure, apiError, toolsMissing, complaint } = ending;
  const said = complaint ? ` It said: ${complaint}` : '';
  if (refusal) return refusal;
  if (failure) return `The harness failed: ${failure}`;
  if (apiError) return apiError;
  if (exitCode !== 0 && !lingered && !misfit) return `The harness ended with exit code ${exitCode}.${said}`;
  if (result === undefined) return `The harness ended without a final message.${said}`;
  return toolsMissing ? TOOLS_MISSING : undefined;
}

/** Why the harness counts as failed, if it does. Its exit code alone proves nothing, and nor does half an answer. */
export function faultOf(ending: Ending): string | undefined {
  if (ending.cutAt === undefined || ending.refusal) return causeOf(ending);
  // The harness's own words would blame its settings, which the user cannot change.
  return `The model's last answer was cut at ${ending.cutAt} tokens. Ask for a shorter one, or raise the model's maxOutputTokens in the catalogue.`;
}
