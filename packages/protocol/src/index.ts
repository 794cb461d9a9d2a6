export {
  Action,
  Answers,
  Card,
  Facts,
  Message,
  MessageRequest,
  Problem,
  Profile,
  Question,
  Started,
  StartRequest,
  State,
  Status,
  SummaryItem,
  Turn,
  Value,
} from "./chat.ts";
export { Envelope, Route, SessionHead, Snapshot, StoredTurn, TurnInput } from "./session.ts";
export { LivePointer, type Publication, StoredVersion } from "./version.ts";
