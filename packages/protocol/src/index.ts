export { Action, Answers, Card, Facts, Message, MessageRequest, Problem, Profile, Question, Started, StartRequest, State, Status, SummaryItem, Turn, Value } from "./chat.ts";
