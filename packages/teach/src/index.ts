export { addFaq } from "./add-faq.ts";
export { confusedAnswers } from "./confused-answers.ts";
export { examplesIn, learn, learnLists, shownLines } from "./learn.ts";
export { DEFAULT_EXAMPLE_COUNT, planTeaching } from "./plan-teaching.ts";
export { type FlowTopic, isTopicNamed, topicAt, topicsOf } from "./topics.ts";
export { writeExamples } from "./write-examples.ts";
