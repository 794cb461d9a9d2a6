import { z } from "zod";
import {
  AccountList,
  AccountView,
  AdminWrite,
  LogPage,
  Me,
  NewAccount,
  PasswordChange,
  PasswordReset,
  RolesChange,
  SetUpRequest,
  SetUpState,
  SignInRequest,
} from "./accounts.ts";
import { PhotoQuery, Report, ReportQuery, SeenRequest, Turn } from "./chat.ts";
import { Health } from "./health.ts";
import {
  ApprovalRequest,
  AssignRequest,
  ExportFormat,
  ExportQuery,
  GoldenRequest,
  Labels,
  LanguageQuery,
  MapQuery,
  NewSavedReply,
  NoteRequest,
  ProposedTest,
  ProposedTests,
  ReplyRequest,
  ResendRequest,
  SavedReplies,
  SeenWrite,
  SessionDetail,
  SessionList,
  SessionQuery,
  Team,
} from "./inbox.ts";
import { ADMIN_TENANT, operations, under } from "./operation.ts";
import { Review } from "./review.ts";

const [anyone, signedIn] = [under("/v1/admin"), under("/v1/admin", "admin")];
const { get, post, put, remove } = ADMIN_TENANT;

/** Sign-in, the inbox and accounts. Their types are in accounts.ts and inbox.ts. */
export const ADMIN_OPERATIONS = operations({
  getSetUp: anyone.get("/set-up", "Whether the first account is still to be made", { answer: SetUpState }),
  setUp: anyone.post("/set-up", "Make the first account, the server's operator, and sign in", {
    body: SetUpRequest,
    status: 201,
    answer: Me,
  }),
  signIn: anyone.post("/sign-in", "Sign in, which sets a cookie", { body: SignInRequest, answer: Me }),
  signOut: signedIn.post("/sign-out", "End this sign-in", { status: 204 }),
  getMe: signedIn.get("/me", "The account, its tenants and roles, and the CSRF token", {
    query: LanguageQuery,
    answer: Me,
  }),
  changePassword: signedIn.post(
    "/password",
    "Change your password. Every sign-in ends, and this one gets a new cookie and CSRF token",
    { body: PasswordChange, answer: Me },
  ),
  listSessions: get("/sessions", "Sessions, urgent first", { query: SessionQuery, answer: SessionList }),
  exportSessions: get("/export", "Download the sessions that a filter finds, masked, as JSON or CSV", {
    query: ExportQuery,
    answer: "application/json",
  }),
  readSession: get("/sessions/{id}", "A session, with its turns and reviews", {
    query: LanguageQuery,
    answer: SessionDetail,
  }),
  exportSession: get("/sessions/{id}/export", "Download a session, masked, as JSON or CSV", {
    query: ExportFormat,
    answer: "application/json",
  }),
  takeOver: post("/sessions/{id}/takeover", "Silence the bot, and assign it to yourself", {
    body: SeenWrite,
    answer: Turn,
  }),
  reply: post("/sessions/{id}/replies", "Write to the customer, which takes over", {
    body: ReplyRequest,
    answer: Turn,
  }),
  replyWithPhoto: post("/sessions/{id}/photos", "Send the customer a photo, which takes over", {
    query: PhotoQuery.pick({ message_id: true }),
    upload: "image/*",
    answer: Turn,
  }),
  resend: post("/sessions/{id}/resend", "Send again what a channel did not deliver", {
    body: ResendRequest,
    status: 204,
  }),
  readPhoto: get("/sessions/{id}/photos/{name}", "A photo of the session", { answer: "image/jpeg" }),
  readVoiceNote: get("/sessions/{id}/voice-notes/{name}", "A voice note of the session, to play", {
    answer: "audio/*",
  }),
  downloadFile: get("/sessions/{id}/files/{name}", "A voice note, video or document, as the customer sent it", {
    answer: "application/octet-stream",
  }),
  assign: post("/sessions/{id}/assign", "Give it to a colleague, or to nobody", { body: AssignRequest, answer: Turn }),
  addNote: post("/sessions/{id}/notes", "Add a note that only staff see", { body: NoteRequest, answer: Turn }),
  markRead: post("/sessions/{id}/seen", "Count its messages as read", { body: SeenRequest, status: 204 }),
  listTeam: get("/team", "The accounts that a session can be assigned to", { answer: Team }),
  listSavedReplies: get("/saved-replies", "The team's saved replies", { answer: SavedReplies }),
  saveReply: post("/saved-replies", "Save a reply, in place of any with that title", {
    body: NewSavedReply,
    answer: SavedReplies,
  }),
  dropSavedReply: remove("/saved-replies/{name}", "Drop the saved reply with this id", {
    body: AdminWrite,
    status: 204,
  }),
  readHealth: get("/health", "What is failing, lagging or set aside, and why", { answer: Health }),
  readLabels: get("/labels", "What staff call each step and reason", { query: LanguageQuery, answer: Labels }),
  decide: post("/sessions/{id}/approval", "Approve or reject what the session waits for", {
    body: ApprovalRequest,
    answer: Turn,
  }),
  readReport: get("/sessions/{id}/report", "The last report that was given, or that of `turn`, as JSON or Markdown", {
    query: ReportQuery.extend({ turn: z.coerce.number().int().min(0).optional() }),
    answer: Report,
  }),
  handBack: post("/sessions/{id}/handback", "Let the bot ask its question again", { body: SeenWrite, answer: Turn }),
  resolve: post("/sessions/{id}/resolve", "Take it out of the inbox, and hand it back", {
    body: SeenWrite,
    answer: Turn,
  }),
  deleteSession: remove("/sessions/{id}", "Erase a session and all that derives from it", {
    body: AdminWrite,
    status: 204,
  }),
  reviewSession: post("/sessions/{id}/reviews", "Review it now", { body: AdminWrite, answer: Review }),
  proposeTest: post("/sessions/{id}/golden", "Turn it into a golden test, and propose that to the editors", {
    body: GoldenRequest,
    answer: ProposedTest,
  }),
  listProposedTests: get("/proposed-tests", "Golden tests that wait to be added to the draft", {
    answer: ProposedTests,
  }),
  dropProposedTest: remove(
    "/proposed-tests/{id}",
    "Drop the test that was proposed from session {id}, once added or declined",
    { body: AdminWrite, status: 204 },
  ),
  getMap: get("/map", "A version's map", { query: MapQuery, answer: "image/svg+xml" }),
  readPicture: get("/versions/{id}/images/{name}", "A picture of the flow", { answer: "image/*" }),
  listAccounts: get("/accounts", "The accounts with a role in this tenant", { answer: AccountList }),
  addAccount: post("/accounts", "Add an account", { body: NewAccount, status: 201, answer: AccountView }),
  setRoles: put("/accounts/{name}", "Set an account's roles in this tenant", {
    body: RolesChange,
    answer: AccountView,
  }),
  resetPassword: post("/accounts/{name}/password", "Set the password of an account whose every tenant you own", {
    body: PasswordReset,
    status: 204,
  }),
  removeAccount: remove("/accounts/{name}", "Take an account out of this tenant", { body: AdminWrite, status: 204 }),
  readLog: get("/log", "Who did what, newest first", {
    query: z.object({ cursor: z.string().max(200).optional() }),
    answer: LogPage,
  }),
});
