// The entry of the thread that masks transcripts.
import { parentPort } from 'node:worker_threads';
import { type MaskJob, maskTexts } from './mask.ts';

parentPort?.on('message', (job: MaskJob) => parentPort?.postMessage(maskTexts(job)));
