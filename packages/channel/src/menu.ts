import { customerFacts, type Phrase, summaryOf } from "#engine";
import type { OutboundMessage, SummaryItem } from "#protocol";
import { isResumable } from "#protocol/resumable";
import { itemsOf } from "./ask.ts";
import { choose, type Item } from "./choices.ts";
import { type Tap, tapId } from "./tap.ts";
import type { ChannelView, ShownTurn } from "./view.ts";

export const menuItem = (view: ChannelView, phrase: Phrase, ...tap: Tap): Item => ({
  id: tapId(...tap),
  label: view.label(phrase),
});

export const answersOf = ({ wording: { flow, language }, snapshot }: ChannelView) =>
  summaryOf(flow, language, customerFacts(flow, snapshot.facts), snapshot.measures);

/** Whether the customer may go on with the bot from here, in place of a person. */
export const mayLeave = ({ status, handoff_reason }: ShownTurn) =>
  status === "with_staff" || (status === "handed_off" && isResumable(handoff_reason));

/** What the widget has in its summary panel, its header and its row of actions. */
export function menu(view: ChannelView, turn: ShownTurn): OutboundMessage {
  const { status } = turn;
  const hasAnswers = answersOf(view).length > 0;
  const hasReminder = view.snapshot.follow_ups?.some(({ reminder }) => reminder) ?? false;
  const withBot = status !== "with_staff";
  const items = [
    hasAnswers && menuItem(view, "change_answer", "changes", 0),
    withBot && hasAnswers && menuItem(view, "action_back", "action", "back"),
    mayLeave(turn) && menuItem(view, "action_leave", "action", "retry"),
    menuItem(view, "action_restart", "action", "restart"),
    withBot && status !== "handed_off" && menuItem(view, "action_handoff", "action", "handoff"),
    hasReminder && menuItem(view, "action_stop_reminders", "action", "stop_reminders"),
    menuItem(view, "erase", "erase"),
    withBot && menuItem(view, "action_retry", "ask"),
  ];
  const offered = items.filter((each) => each !== false);
  return choose(view, view.phrase("menu_text"), offered, false);
}

export function answersMenu(view: ChannelView, page: number): OutboundMessage {
  const size = view.format.rows - 1;
  const all = answersOf(view);
  const rows = all
    .slice(page * size, (page + 1) * size)
    .map(({ field, label, text }) => ({ id: tapId("change", field), label, note: text }));
  const last =
    all.length > (page + 1) * size
      ? menuItem(view, "see_more", "changes", page + 1)
      : menuItem(view, "action_retry", "ask");
  return choose(view, view.phrase("summary"), [...rows, last], false);
}

export function changeMenu(view: ChannelView, { field, label, text, options }: SummaryItem): OutboundMessage {
  const items = [...itemsOf(field, options), menuItem(view, "forget_answer", "forget", field)];
  return choose(view, `${view.bold(label)}: ${text}`, items, false);
}

export function confirmErasure(view: ChannelView): OutboundMessage {
  const items = [menuItem(view, "erase_now", "erase_now"), menuItem(view, "erase_not", "ask")];
  return choose(view, view.phrase("erase_warning"), items, false);
}
