import type { RunnableConfig } from "@langchain/core/runnables";
import {
  BaseCheckpointSaver,
  type Checkpoint,
  type CheckpointMetadata,
  type CheckpointTuple,
} from "@langchain/langgraph";
import type { DraftDocument } from "./draft-document.ts";

/** One draft's thread, in its document. Nobody travels back in a draft, so only the latest checkpoint is kept. */
export class Checkpointer extends BaseCheckpointSaver {
  readonly #document: DraftDocument;

  constructor(document: DraftDocument) {
    super();
    this.#document = document;
  }

  async getTuple(config: RunnableConfig): Promise<CheckpointTuple | undefined> {
    const stored = await this.#document.read();
    if (!stored?.checkpoint) return undefined;
    const { checkpoint, metadata, writes } = stored;
    return {
      config: pointingAt(config, checkpoint.id),
      checkpoint: checkpoint as unknown as Checkpoint,
      metadata: metadata as CheckpointMetadata,
      pendingWrites: writes
        .filter(({ at }) => at === checkpoint.id)
        .map(({ task, channel, value }) => [task, channel, value]),
    };
  }

  async *list(config: RunnableConfig): AsyncGenerator<CheckpointTuple> {
    const latest = await this.getTuple(config);
    if (latest) yield latest;
  }

  async put(config: RunnableConfig, checkpoint: Checkpoint, metadata: CheckpointMetadata): Promise<RunnableConfig> {
    // Ids sort by time, and a task's writes may land before the checkpoint that they follow.
    await this.#document.change(({ writes }) => ({
      checkpoint: { ...checkpoint },
      metadata,
      writes: writes.filter(({ at }) => at >= checkpoint.id),
    }));
    return pointingAt(config, checkpoint.id);
  }

  async putWrites(config: RunnableConfig, made: [string, unknown][], task: string): Promise<void> {
    const at: string = config.configurable?.checkpoint_id;
    const channels = new Set(made.map(([channel]) => channel));
    await this.#document.change(({ writes }) => ({
      writes: [
        ...writes.filter((old) => old.at !== at || old.task !== task || !channels.has(old.channel)),
        ...made.map(([channel, value]) => ({ at, task, channel, value })),
      ],
    }));
  }

  deleteThread(): Promise<void> {
    return this.#document.delete();
  }
}

const pointingAt = ({ configurable }: RunnableConfig, id: string): RunnableConfig => ({
  configurable: { thread_id: configurable?.thread_id, checkpoint_ns: "", checkpoint_id: id },
});
