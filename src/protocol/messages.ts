/** `system` also stands for OpenAI's `developer`. */
export type Role = 'system' | 'user' | 'assistant';

/**
 * One thing in a conversation, whichever API carried it. An image or a file is a line of text that gives its type, its
 * size and the start of its hash.
 */
export type Message =
  | { kind: 'text'; role: Role; text: string }
  /** As much of the model's thinking as the provider shows. */
  | { kind: 'reasoning'; text: string }
  /** `text` is the tool's input: JSON, or free text such as a patch or a program. */
  | { kind: 'call'; id: string; tool: string; text: string }
  /** `id` is the call's. Only Anthropic's API tells of errors. */
  | { kind: 'result'; id: string; text: string; isError?: true };
