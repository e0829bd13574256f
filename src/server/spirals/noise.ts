// What differs between two results without being news. Every pattern is bounded or cannot backtrack, since results
// come from outside and may be megabytes long.

/** Harnesses put their own notes for the model into results, in these tags. */
const REMINDER_TAGS = ['system-reminder', 'system_warning', 'total_tokens'];

const NUMBER = String.raw`\d{1,20}(?:\.\d{1,20})?`;
const UNIT = '(?: ?(?:(?:milli|micro|nano)?seconds?|secs?|minutes?|mins?|hours?|[nuµμm]?s)|[mh])';
/** Between a label and its value, also in JSON that is itself quoted. */
const IS = String.raw`["'\\:= ]{1,6}`;

/** Colours and escaped line breaks would hide where a word begins. */
const SEPARATORS = /(?:\p{Cc}|\\u001b)\[[\d;]{0,20}[A-Za-z]|\\[nrt]/gu;

const NOISE = [
  // Times of day. A date that changes is progress, since the clock seldom does that.
  /(?<!\d:?)\d{1,2}:\d\d:\d\d(?:[.,]\d{1,9})?|(?<![\w:.])\d\d:\d\d(?:\.\d{1,9})?(?![\d:])/g,
  // Durations, such as "1m2.5s" and "(12 ms)".
  new RegExp(String.raw`\(?(?<![\w.])${NUMBER}${UNIT}(?: ?${NUMBER}${UNIT}){0,3}\b\)?`, 'g'),
  // Figures whose label says that they are times, or the number of a process.
  new RegExp(
    String.raw`(?<![a-z])(?:duration|elapsed|latency|time|timestamp|pid|token[_ ]count)(?:_?(?:ms|ns|secs|seconds|millis)|_s)?${IS}${NUMBER}(?:e-\d{1,2})?|\(node:\d{1,9}\)`,
    'gi',
  ),
  // The ids of calls and requests.
  new RegExp(
    String.raw`(?<![a-z])(?:call|tool_use|request|trace|span|correlation|chunk)[-_ ]?id${IS}[\w-]{1,128}`,
    'gi',
  ),
  /\b(?:toolu|call|req)_(?=[a-z_]{0,40}\d)\w{8,64}/gi,
  // Where a harness keeps a command that goes on, or output that was too long.
  /running with (?:session|cell) ID \S{1,64}|"session_id\\?": ?\d{1,9}|background with ID: \w{1,64}/g,
  /[Oo]utput (?:saved|is being written) to: \S{1,500}/g,
  // Temporary names and memory addresses, as tracebacks have them.
  /\/tmp\/tmp[.\w]{6,12}|\/(?:pytest-|go-build)\d{1,12}|\b0x[\da-f]{9,16}\b/g,
];

/** Seconds since 1970, or a finer unit. */
const EPOCH_TIME = /(?<![\w.])(\d{10})(?:\.\d{1,9}|(?:\d{3}){0,3})\b/g;
const DAY_SECS = 86_400;

/** Padding grows and shrinks with the figures beside it. */
const PADDING = /(?<!\S)=+(?!\S)/g;

function withoutTag(text: string, tag: string): string {
  const [open, close] = [`<${tag}>`, `</${tag}>`];
  let [kept, from] = ['', 0];
  for (;;) {
    const start = text.indexOf(open, from);
    const end = start < 0 ? -1 : text.indexOf(close, start);
    if (end < 0) return kept + text.slice(from);
    kept += text.slice(from, start);
    from = end + close.length;
  }
}

export const withoutReminders = (text: string): string => REMINDER_TAGS.reduce(withoutTag, text).trim();

/** Only for comparing. `now` tells a time from any other large number. */
export function withoutNoise(result: string, callId: string, now: number): string {
  const plain = withoutReminders(callId.length >= 6 ? result.replaceAll(callId, '') : result).replace(SEPARATORS, ' ');
  return NOISE.reduce((text, pattern) => text.replace(pattern, ''), plain)
    .replace(EPOCH_TIME, (number, secs) => (Math.abs(Number(secs) - now / 1000) < DAY_SECS ? '' : number))
    .replace(PADDING, '')
    .replace(/\s+/g, ' ')
    .trim();
}
