/** The API server's proxy passes only a reader's GET, so what a person types comes in this header, as base64. */
export const INPUT_HEADER = 'x-sluice-input';

/** The most input in one request, before encoding. */
export const INPUT_BYTES = 4096;
export const INPUT_CHUNKS = 10_000;

/** A debugging Run's input from a chunk on, as base64. An empty chunk ends it. */
export interface InputPage {
  chunks: string[];
}
