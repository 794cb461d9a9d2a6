import { z } from "zod";
import {
  ClickRequest,
  EventsQuery,
  MessageRequest,
  PhotoQuery,
  Profile,
  Report,
  ReportQuery,
  SeenRequest,
  Started,
  StartRequest,
  Turn,
  VoiceQuery,
} from "./chat.ts";
import { operations, under } from "./operation.ts";

const [root, tenant] = [under(""), under("/v1/tenants/{tenant}")];
const session = under("/v1/tenants/{tenant}/sessions/{id}", "session");
const Health = z.looseObject({ status: z.literal("ok") });

export const CHAT_OPERATIONS = operations({
  getProfile: tenant.get("", "A tenant's name, languages, theme and own words for controls", {
    query: z.object({ language: z.string().optional() }),
    answer: Profile,
  }),
  startSession: tenant.post("/sessions", "Start a conversation", { body: StartRequest, status: 201, answer: Started }),
  sendMessage: session.post("/messages", "Send one of text, answers or action", { body: MessageRequest, answer: Turn }),
  sendPhoto: session.post("/photos", "Send a photo, as an answer or to staff", {
    query: PhotoQuery,
    upload: "image/*",
    answer: Turn,
  }),
  getPhoto: session.get("/photos/{photo}", "A photo of the conversation", { answer: "image/jpeg" }),
  sendVoiceNote: session.post("/voice-notes", "Send a voice note, whose words are taken as a typed message", {
    query: VoiceQuery,
    upload: "audio/*",
    answer: Turn,
  }),
  getVoiceNote: session.get("/voice-notes/{note}", "A voice note of the conversation", { answer: "audio/*" }),
  getPicture: tenant.get("/versions/{version}/images/{name}", "A picture of the flow", { answer: "image/*" }),
  getLogo: tenant.get("/logo/{id}", "The logo that was uploaded, at the path that the profile's theme gives", {
    answer: "image/png",
  }),
  markSeen: session.post("/seen", "Say that staff's replies were seen, so that they are not mailed", {
    body: SeenRequest,
    status: 204,
  }),
  getSession: session.get("", "The latest turn, with every message so far", { answer: Turn }),
  followSession: session.get("/events", "Each Turn that the customer did not make, after Last-Event-ID", {
    query: EventsQuery,
    answer: "text/event-stream",
  }),
  getReport: session.get("/report", "The report that the conversation has reached, as JSON or Markdown", {
    query: ReportQuery,
    answer: Report,
  }),
  eraseSession: session.remove("", "Erase a conversation and all that derives from it", { status: 204 }),
  noteClick: tenant.post("/clicks", "Count a click on a card's link", { body: ClickRequest, status: 204 }),
  verifyChannel: tenant.get(
    "/channels/{channel}",
    "Echo the challenge by which a channel's provider tries its webhook",
    {
      answer: "text/plain",
    },
  ),
  receiveOnChannel: tenant.post("/channels/{channel}", "Take a delivery that a channel's provider has signed", {}),
  getChatPage: root.get("/chat/{tenant}", "A page with the chat", {
    query: z.object({ lang: z.string().optional() }),
    answer: "text/html",
  }),
  getWidget: root.get("/widget.js", "The <senda-chat> element", { answer: "text/javascript" }),
  getWidgetRecorder: root.get("/widget-recorder.js", "What the element loads when its microphone is pressed", {
    answer: "text/javascript",
  }),
  getHealth: root.get("/healthz", "The process is alive", { answer: Health }),
  getReadiness: root.get("/readyz", "The process can serve", { answer: Health }),
});
