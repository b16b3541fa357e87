// A GGUF file that llama.cpp loads as a language model. Its one block adds nothing and every token has the same
// embedding, so it ignores the prompt and always prefers the same tokens, among those that a grammar allows.

const WIDTH = 32;
const ALIGNMENT = 32;
const TYPES = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
const TOKEN_TYPES = { normal: 1, unknown: 2, control: 3, byte: 6 };

const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);
const tokensOf = (type, texts) => texts.map((text) => ({ text, type: TOKEN_TYPES[type] }));

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const PAIRS = ["▁", ...LETTERS].flatMap((first) => LETTERS.map((second) => first + second));

/** `▁` is how the tokenizer spells a space. The pairs nearly halve a prompt, whose time grows with its square. */
const VOCABULARY = [
  ...tokensOf("unknown", ["<unk>"]),
  ...tokensOf("control", ["<s>", "</s>"]),
  ...tokensOf(
    "byte",
    range(0, 256).map((byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`),
  ),
  ...tokensOf("normal", ["▁", ...PAIRS, ...range(33, 127).map((code) => String.fromCharCode(code))]),
];

const bytesOf = (array) => Buffer.from(array.buffer);
const uint64 = (value) => bytesOf(BigUint64Array.of(BigInt(value)));
const encode = {
  uint32: (value) => bytesOf(Uint32Array.of(value)),
  int32: (value) => bytesOf(Int32Array.of(value)),
  float32: (value) => bytesOf(Float32Array.of(value)),
  string: (value) => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]),
};

function field(key, type, value) {
  const head = Array.isArray(value)
    ? [encode.uint32(TYPES.array), encode.uint32(TYPES[type]), uint64(value.length)]
    : [encode.uint32(TYPES[type])];
  return Buffer.concat([encode.string(key), ...head, ...[value].flat().map(encode[type])]);
}

/** `favourites` are the tokens that it prefers, best first. Other text comes next, and raw bytes last. */
export function tinyModel(favourites: string[]): Buffer {
  function logitOf({ text, type }) {
    if (favourites.includes(text)) return 30 * (favourites.length - favourites.indexOf(text));
    // A stray byte is not UTF-8, and the server answers 500 to that. A space would let JSON go on for ever.
    return type === TOKEN_TYPES.normal && !text.startsWith("▁") ? 0 : -30;
  }
  const filled = (name, shape, value) => ({
    name,
    shape,
    data: new Float32Array(shape.reduce((a, b) => a * b)).fill(value),
  });
  const tensors = [
    filled("token_embd", [WIDTH, VOCABULARY.length], 1),
    ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => filled(name, [WIDTH], 1)),
    ...["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"].map((name) =>
      filled(`blk.0.${name}`, [WIDTH, WIDTH], 0),
    ),
    {
      name: "output",
      shape: [WIDTH, VOCABULARY.length],
      data: Float32Array.from(VOCABULARY.flatMap((token) => Array(WIDTH).fill(logitOf(token) / WIDTH))),
    },
  ];
  const fields = [
    field("general.architecture", "string", "llama"),
    field("llama.context_length", "uint32", 65_536),
    field("llama.embedding_length", "uint32", WIDTH),
    field("llama.feed_forward_length", "uint32", WIDTH),
    field("llama.block_count", "uint32", 1),
    field("llama.attention.head_count", "uint32", 1),
    field("llama.attention.layer_norm_rms_epsilon", "float32", 1e-5),
    field("tokenizer.ggml.model", "string", "llama"),
    field(
      "tokenizer.ggml.tokens",
      "string",
      VOCABULARY.map(({ text }) => text),
    ),
    field(
      "tokenizer.ggml.token_type",
      "int32",
      VOCABULARY.map(({ type }) => type),
    ),
    field(
      "tokenizer.ggml.scores",
      "float32",
      VOCABULARY.map(() => 0),
    ),
  ];

  // Each tensor's size is a multiple of the alignment, so only the header needs padding.
  let offset = 0;
  const descriptions = tensors.flatMap(({ name, shape, data }) => {
    const start = offset;
    offset += data.byteLength;
    const float32 = encode.uint32(0);
    return [encode.string(`${name}.weight`), encode.uint32(shape.length), ...shape.map(uint64), float32, uint64(start)];
  });
  const version = encode.uint32(3);
  const header = Buffer.concat([
    Buffer.from("GGUF"),
    version,
    uint64(tensors.length),
    uint64(fields.length),
    ...fields,
    ...descriptions,
  ]);
  const padding = Buffer.alloc((ALIGNMENT - (header.length % ALIGNMENT)) % ALIGNMENT);
  return Buffer.concat([header, padding, ...tensors.map(({ data }) => bytesOf(data))]);
}
