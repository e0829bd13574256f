import type { BlobRef } from './blobs.ts';

/** A conversation as a tar archive in the blob store, or why it could not be stored. */
export type StoredConversation = BlobRef | { lost: string };

/** In the result of a whole `forEach`, `item` says whose it is. */
export type KeptConversation = StoredConversation & { harness: string; item?: number };

/** What an agent's `continue` found when its visit began. Without `kept`, it starts a new conversation. */
export interface Continuation {
  /** The step that it names, or its own if that has carried the conversation further since. */
  step: string;
  /** Absent if that step's agent has had no visit. */
  visit?: number;
  kept?: KeptConversation;
}

/** Tells a runner to store its agent's conversation, and which one to begin with. */
export interface ConversationOrder {
  restore?: BlobRef;
  maxBytes: number;
}

export const harnessOf = (pair: string): string => pair.split('#')[0] ?? '';

export const blobsOf = (conversations: KeptConversation[] = []): BlobRef[] =>
  conversations.flatMap((it) => ('digest' in it ? { digest: it.digest, bytes: it.bytes } : []));
