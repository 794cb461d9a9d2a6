/** A handler's answer that is sent as a file, piece by piece. Its log entry is written before the first byte. */
export class Download {
  readonly file: string;
  readonly pieces: AsyncIterable<string | Buffer>;

  constructor(file: string, pieces: AsyncIterable<string | Buffer>) {
    this.file = file;
    this.pieces = pieces;
  }
}
