import { z } from "zod";
import { type Architecture, rename } from "./architecture.ts";

const Config = z.object({
  hidden_size: z.number(),
  intermediate_size: z.number(),
  max_position_embeddings: z.number(),
  num_attention_heads: z.number(),
  num_hidden_layers: z.number(),
  layer_norm_eps: z.number(),
  type_vocab_size: z.number(),
  vocab_size: z.number(),
});

const PARTS = {
  "embeddings.word_embeddings": "token_embd",
  "embeddings.position_embeddings": "position_embd",
  "embeddings.token_type_embeddings": "token_types",
  "embeddings.LayerNorm": "token_embd_norm",
  "attention.self.query": "attn_q",
  "attention.self.key": "attn_k",
  "attention.self.value": "attn_v",
  "attention.output.dense": "attn_output",
  "attention.output.LayerNorm": "attn_output_norm",
  "intermediate.dense": "ffn_up",
  "output.dense": "ffn_down",
  "output.LayerNorm": "layer_output_norm",
};

const MEAN_POOLING = 1;

/** A sentence encoder whose vector is the mean of its tokens' vectors. */
export function bert(json: unknown): Architecture {
  const config = Config.parse(json);
  return {
    metadata: {
      "general.architecture": ["string", "bert"],
      "bert.block_count": ["u32", config.num_hidden_layers],
      "bert.context_length": ["u32", config.max_position_embeddings],
      "bert.embedding_length": ["u32", config.hidden_size],
      "bert.feed_forward_length": ["u32", config.intermediate_size],
      "bert.attention.head_count": ["u32", config.num_attention_heads],
      "bert.attention.layer_norm_epsilon": ["f32", config.layer_norm_eps],
      "bert.attention.causal": ["bool", false],
      "bert.pooling_type": ["u32", MEAN_POOLING],
      "tokenizer.ggml.token_type_count": ["u32", config.type_vocab_size],
    },
    vocabularySize: config.vocab_size,
    place(stored) {
      const name = rename(stored, "encoder.layer.", PARTS);
      return name === undefined ? undefined : { name };
    },
  };
}
