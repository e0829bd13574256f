// A Llama model of one layer in the GGUF format, version 3. Its weights are made up so that it always says WORDS.

export const WORDS = ['Hello', ' from', ' made-up', ' wörld', ' weights', '.'];

const WIDTH = 32;
const ALIGNMENT = 32;
const [UNKNOWN, BEGIN, END] = [0, 1, 2];
const TOKEN = { normal: 1, unknown: 2, control: 3, byte: 6 };

const TEMPLATE = `{% for message in messages %}{{ message.role }}: {{ message.content }}
{% endfor %}assistant:`;

const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const f32 = (value) => Buffer.from(Float32Array.of(value).buffer);
const u64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);

/** Each is the format's number for a type, and how to write it. */
const TYPES = { uint: [4, u32], int: [5, u32], float: [6, f32], string: [8, text] };
const ARRAY = 9;

function entry([key, type, value]) {
  const [code, write] = TYPES[type];
  const body = Array.isArray(value)
    ? [u32(ARRAY), u32(code), u64(value.length), ...value.map((one) => write(one))]
    : [u32(code), write(value)];
  return Buffer.concat([text(key), ...body]);
}

const vocabulary = [
  ['<unk>', TOKEN.unknown],
  ['<s>', TOKEN.control],
  ['</s>', TOKEN.control],
  ...Array.from({ length: 256 }, (_, byte) => [`<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`, TOKEN.byte]),
  ...WORDS.map((word) => [word.replace(' ', '▁'), TOKEN.normal]),
];
const FIRST_WORD = vocabulary.length - WORDS.length;

const METADATA = [
  ['general.architecture', 'string', 'llama'],
  ['llama.context_length', 'uint', 4096],
  ['llama.embedding_length', 'uint', WIDTH],
  ['llama.feed_forward_length', 'uint', WIDTH],
  ['llama.block_count', 'uint', 1],
  ['llama.attention.head_count', 'uint', 1],
  ['llama.attention.layer_norm_rms_epsilon', 'float', 1e-5],
  ['tokenizer.ggml.model', 'string', 'llama'],
  ['tokenizer.ggml.tokens', 'string', vocabulary.map(([token]) => token)],
  ['tokenizer.ggml.token_type', 'int', vocabulary.map(([, type]) => type)],
  ['tokenizer.ggml.unknown_token_id', 'uint', UNKNOWN],
  ['tokenizer.ggml.bos_token_id', 'uint', BEGIN],
  ['tokenizer.ggml.eos_token_id', 'uint', END],
  ['tokenizer.chat_template', 'string', TEMPLATE],
];

const matrix = (name, rows, weightAt) => ({
  name,
  shape: [WIDTH, rows],
  data: Float32Array.from({ length: rows * WIDTH }, (_, at) => weightAt(Math.floor(at / WIDTH), at % WIDTH)),
});

/** A token's embedding says how many words have been said, and the output picks the next. The layer adds nothing. */
const saidWith = (token) => Math.max(0, token - FIRST_WORD + 1);
const nextAfter = (said) => (said < WORDS.length ? FIRST_WORD + said : END);

const TENSORS = [
  matrix('token_embd', vocabulary.length, (token, said) => Number(said === saidWith(token))),
  matrix('output', vocabulary.length, (token, said) => (token === nextAfter(said) ? 10 : 0)),
  ...['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'].map((name) =>
    matrix(`blk.0.${name}`, WIDTH, () => 0),
  ),
  ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name) => ({
    ...matrix(name, 1, () => 1),
    shape: [WIDTH],
  })),
];

export function tinyModel(): Buffer {
  // A row fills a multiple of the alignment, so only the header needs padding.
  let offset = 0;
  const infos = TENSORS.flatMap(({ name, shape, data }) => {
    const info = [text(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset)];
    offset += data.byteLength;
    return info;
  });
  const counts = [u64(TENSORS.length), u64(METADATA.length)];
  const header = Buffer.concat([Buffer.from('GGUF'), u32(3), ...counts, ...METADATA.map(entry), ...infos]);
  const padding = Buffer.alloc((ALIGNMENT - (header.length % ALIGNMENT)) % ALIGNMENT);
  return Buffer.concat([header, padding, ...TENSORS.map(({ data }) => Buffer.from(data.buffer))]);
}
