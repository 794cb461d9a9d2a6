import { z } from "zod";
import { type Architecture, rename } from "./architecture.ts";
import type { Metadata } from "./gguf.ts";

const Config = z.object({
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

export function llama(json: unknown): Architecture {
  const config = Config.parse(json);
  const heads = config.num_attention_heads;
  const keyHeads = config.num_key_value_heads ?? heads;
  const metadata: Metadata = {
    "general.architecture": ["string", "llama"],
    "llama.block_count": ["u32", config.num_hidden_layers],
    "llama.context_length": ["u32", config.max_position_embeddings],
    "llama.embedding_length": ["u32", config.hidden_size],
    "llama.feed_forward_length": ["u32", config.intermediate_size],
    "llama.attention.head_count": ["u32", heads],
    "llama.attention.head_count_kv": ["u32", keyHeads],
    "llama.attention.layer_norm_rms_epsilon": ["f32", config.rms_norm_eps],
    "llama.rope.freq_base": ["f32", config.rope_theta],
    "llama.rope.dimension_count": ["u32", config.hidden_size / heads],
    "llama.vocab_size": ["u32", config.vocab_size],
  };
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
