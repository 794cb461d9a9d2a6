import { z } from "zod";
import { type Architecture, rename } from "./architecture.ts";
import type { Metadata } from "./gguf.ts";

const Config = z.object({
  model_type: z.string(),
  hidden_size: z.number(),
  intermediate_size: z.number(),
  max_position_embeddings: z.number(),
  num_attention_heads: z.number(),
  num_key_value_heads: z.number().optional(),
  num_hidden_layers: z.number(),
  rms_norm_eps: z.number(),
  rope_theta: z.number().default(10_000),
  rope_scaling: z.null("scaled rotary positions cannot be converted").optional(),
  vocab_size: z.number(),
  no_rope_layer_interval: z.literal(4, "only every fourth layer can go without positions").optional(),
  attention_multiplier: z.number().optional(),
  embedding_multiplier: z.number().optional(),
  residual_multiplier: z.number().optional(),
  logits_scaling: z.number().optional(),
});

const PARTS = {
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  lm_head: "output",
  input_layernorm: "attn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  post_attention_layernorm: "ffn_norm",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};

/** SmolLM3's own template writes the date into every prompt and lets the model think aloud. This is its plain form. */
const SMOLLM3_TEMPLATE = [
  "{% for message in messages %}<|im_start|>{{ message.role }}\n",
  "{% if message.role == 'assistant' %}<think>\n\n</think>\n{% endif %}{{ message.content }}<|im_end|>\n{% endfor %}",
  "{% if add_generation_prompt %}<|im_start|>assistant\n<think>\n\n</think>\n{% endif %}",
].join("");

/** Llama, and the families that llama.cpp names as Transformers does and stores as it stores Llama. */
export function llama(json: unknown): Architecture {
  const config = Config.parse(json);
  const family = config.model_type;
  const heads = config.num_attention_heads;
  const keyHeads = config.num_key_value_heads ?? heads;
  const metadata: Metadata = {
    "general.architecture": ["string", family],
    [`${family}.block_count`]: ["u32", config.num_hidden_layers],
    [`${family}.context_length`]: ["u32", config.max_position_embeddings],
    [`${family}.embedding_length`]: ["u32", config.hidden_size],
    [`${family}.feed_forward_length`]: ["u32", config.intermediate_size],
    [`${family}.attention.head_count`]: ["u32", heads],
    [`${family}.attention.head_count_kv`]: ["u32", keyHeads],
    [`${family}.attention.layer_norm_rms_epsilon`]: ["f32", config.rms_norm_eps],
    [`${family}.rope.freq_base`]: ["f32", config.rope_theta],
    [`${family}.rope.dimension_count`]: ["u32", config.hidden_size / heads],
    [`${family}.vocab_size`]: ["u32", config.vocab_size],
  };
  const scales = {
    "attention.scale": config.attention_multiplier,
    embedding_scale: config.embedding_multiplier,
    residual_scale: config.residual_multiplier,
    logit_scale: config.logits_scaling,
  };
  for (const [key, scale] of Object.entries(scales)) {
    if (scale !== undefined) metadata[`${family}.${key}`] = ["f32", scale];
  }
  if (family === "smollm3") metadata["tokenizer.chat_template"] = ["string", SMOLLM3_TEMPLATE];
  return {
    metadata,
    vocabularySize: config.vocab_size,
    place(stored) {
      const name = rename(stored, "model.layers.", PARTS);
      if (name?.includes(".attn_q.")) return { name, rotaryHeads: heads };
      if (name?.includes(".attn_k.")) return { name, rotaryHeads: keyHeads };
      return name === undefined ? undefined : { name };
    },
  };
}

/** Transformers rotates a head's two halves against each other; llama.cpp rotates neighbouring rows. */
export function interleave(head: Float32Array, rowLength: number): Float32Array {
  const half = head.length / rowLength / 2;
  const out = new Float32Array(head.length);
  for (let row = 0; row < half * 2; row++) {
    const to = row < half ? row * 2 : (row - half) * 2 + 1;
    out.set(head.subarray(row * rowLength, (row + 1) * rowLength), to * rowLength);
  }
  return out;
}
