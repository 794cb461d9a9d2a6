/** What the chat's addresses begin with. `chatUrl` is set only where customers reach the server elsewhere than staff do. */
export const chatOrigin = (chatUrl: string | undefined) => (chatUrl ?? location.origin).replace(/\/$/, "");
