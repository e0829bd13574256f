import { z } from 'zod';

export const labelKey = z
  .string()
  .regex(
    /^([a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?\/)?[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?$/,
    'must be a label key: up to 63 letters, digits, "-", "_" and ".", after an optional "domain/"',
  );

export const labelValue = z
  .string()
  .regex(
    /^([A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?)?$/,
    'must be a label value: up to 63 letters, digits, "-", "_" and ".", with a letter or digit at each end',
  );
