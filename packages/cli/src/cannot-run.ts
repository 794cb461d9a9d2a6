/** A command could not do its job, for a reason that the user can mend. It exits 2 with the message alone. */
export class CannotRun extends Error {}
