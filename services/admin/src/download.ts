/** A handler's answer that is sent as a file, piece by piece. Its log entry is written before the first byte. */
export class Download {
  readonly file: string;
  readonly pieces: AsyncIterable<string>;

  constructor(file: string, pieces: AsyncIterable<string>) {
    this.file = file;
    this.pieces = pieces;
  }
}
