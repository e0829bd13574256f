import { configureGlobal } from 'fast-check';

const given = process.env.PROPERTY_SEED || '1';
if (!/^-?\d+$/.test(given)) throw new Error(`PROPERTY_SEED must be a whole number, not "${given}".`);

// The default is fixed, so that a commit passes or fails the same way everywhere.
configureGlobal({ seed: Number(given) });
