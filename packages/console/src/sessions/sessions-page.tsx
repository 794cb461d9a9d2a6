export const InboxPage = () => null;
export const SessionsPage = () => null;
