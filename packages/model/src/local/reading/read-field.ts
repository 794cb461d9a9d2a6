import { localize, type Update } from "#engine";
import type { Answer } from "./answer.ts";
import { questionOf } from "./flow-texts.ts";
import { answerBoolean, mentionedBoolean } from "./read-boolean.ts";
import { readEnum } from "./read-enum.ts";
import { readList } from "./read-list.ts";
import { readNumber, readText } from "./read-written.ts";
import type { Scene } from "./scene.ts";
import type { Subject } from "./subjects.ts";

/** What the message says of one field, asked or not. */
export async function readField(scene: Scene, subject: Subject): Promise<Answer> {
  const { asked, version, language } = scene.request;
  const { field } = subject;
  const isAsked = asked?.field === field.name;
  const question = isAsked ? asked.text : localize(questionOf(version.flow, field) ?? field.label, language);
  const answer = async (updates: Promise<Update[]>) => ({ updates: await updates });
  switch (field.type) {
    case "boolean":
      return isAsked ? answerBoolean(scene, subject, question) : answer(mentionedBoolean(scene, subject));
    case "enum":
      return answer(readEnum(scene, subject, field, isAsked));
    case "list":
      return answer(readList(scene, subject, field, isAsked));
    case "number":
      return answer(readNumber(scene, subject, field, question));
    case "text":
      return answer(readText(scene, subject, field, question));
  }
}
