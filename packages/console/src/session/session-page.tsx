export const SessionPage = (_: { id: string }) => null;
