import answers from "./answers.css";
import base from "./base.css";
import cards from "./cards.css";
import frame from "./frame.css";
import guides from "./guides.css";
import launcher from "./launcher.css";
import messages from "./messages.css";
import summary from "./summary.css";

/** Unlike a <style> tag, a constructed sheet passes a host page's `style-src`. It belongs to one window. */
export function adoptStyles(root: DocumentOrShadowRoot, { CSSStyleSheet }: typeof globalThis): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(base + frame + messages + cards + answers + guides + summary + launcher);
  root.adoptedStyleSheets = [sheet];
}
