import { createHash } from "node:crypto";
import { offer } from "../../offer.ts";
import type { ReadRequest, ReadResult } from "../../port.ts";
import { validate } from "../../validate.ts";
import type { Work } from "../runtime/ports.ts";
import { PROMPT_VERSION } from "./prompts.ts";
import { readMessage } from "./read-message.ts";
import { type Readers, sceneOf } from "./scene.ts";

/** `raw` holds the scores beside the reading, so that a threshold can be judged again without the model. */
export async function read(request: ReadRequest, readers: Readers, work: Work): Promise<ReadResult> {
  const offered = offer(request);
  const scene = await sceneOf(request, offered, readers, work);
  const candidate = await readMessage(scene);
  const hash = createHash("sha256").update(JSON.stringify(scene.prompts)).digest("hex").slice(0, 16);
  return {
    ...validate(candidate, request, offered),
    raw: JSON.stringify({ ...candidate, scores: scene.record }),
    prompt: { version: PROMPT_VERSION, hash },
    calls: 1,
    tokens: { ...work.tokens },
  };
}
