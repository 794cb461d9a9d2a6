import type { PublishReport, TestFault } from "#protocol";
import { defineStrings, labelFor, Notice } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { useReleaseStrings } from "./strings.ts";
import { useExpectationWords } from "./use-expectation-words.ts";

type Failure = NonNullable<PublishReport["tests"]>["failures"][number];
type Told = Record<"what" | "got" | "wanted" | "text", string>;

const useFaultStrings = defineStrings<Record<TestFault["code"], (told: Told) => string>>({
  en: {
    differs: ({ what, got, wanted }) => `${what}: it is “${got}”, and should be “${wanted}”.`,
    shared_example: ({ text }) => `“${text}” is the example of two answers to one question. Change one of them.`,
    misread: ({ text }) => `“${text}” is read as another answer. Change that example.`,
    unset: ({ text, wanted }) => `“${text}” could not be taken as “${wanted}”.`,
    other_faq: ({ text }) => `“${text}” gets another answer. Change that example.`,
    untold_figures: () => "The customer is not told the new figures.",
    too_early: () => "Something happens before the time is up.",
    no_feedback: () => "The customer is not asked whether the advice worked.",
    too_few_questions: ({ got, wanted }) => `Answers that fit “${wanted}” end as “${got}”. Allow more questions.`,
    wide_cells: ({ got, wanted }) => `Answers that fit “${wanted}” end as “${got}”. Narrow those rows' cells.`,
    checks_nothing: () => "This test checks nothing. Say what one of its turns expects, or remove it.",
    month_as_answer: () => "This test gives the month as an answer. Write it beside the test's name.",
  },
  es: {
    differs: ({ what, got, wanted }) => `${what}: es «${got}» y debería ser «${wanted}».`,
    shared_example: ({ text }) => `«${text}» es el ejemplo de dos respuestas de una misma pregunta. Cambia uno.`,
    misread: ({ text }) => `«${text}» se entiende como otra respuesta. Cambia ese ejemplo.`,
    unset: ({ text, wanted }) => `«${text}» no se pudo tomar como «${wanted}».`,
    other_faq: ({ text }) => `«${text}» recibe otra respuesta. Cambia ese ejemplo.`,
    untold_figures: () => "Al cliente no se le dicen las cifras nuevas.",
    too_early: () => "Pasa algo antes de que se cumpla el plazo.",
    no_feedback: () => "No se le pregunta al cliente si el consejo funcionó.",
    too_few_questions: ({ got, wanted }) =>
      `Las respuestas de «${wanted}» terminan en «${got}». Permite más preguntas.`,
    wide_cells: ({ got, wanted }) =>
      `Las respuestas de «${wanted}» terminan en «${got}». Acota las celdas de esas filas.`,
    checks_nothing: () => "Esta prueba no comprueba nada. Indica qué espera de algún mensaje, o quítala.",
    month_as_answer: () => "Esta prueba da el mes como respuesta. Escríbelo junto al nombre de la prueba.",
  },
});

/** What failed, why and where, by the flow's own words. */
export function FailedTest({ failure: { kind, name, fault } }: { failure: Failure }) {
  const t = useReleaseStrings();
  const faults = useFaultStrings();
  const { words } = useEditing();
  const describe = useExpectationWords();
  const { key = "facts", got, wanted, text = "", steps = [] } = fault ?? {};
  const valueText = (value: unknown) => (kind === "row" ? words.values(key, value) : describe(key, value));
  const told = { what: labelFor(t.outdated.keys, key), got: valueText(got), wanted: valueText(wanted), text };
  return (
    <Notice tone="danger" data-failed={fault?.code}>
      <strong>{kind === "golden" ? name : labelFor(t.failedTests, kind)}</strong> {fault && faults[fault.code](told)}
      {steps.length > 0 && <p className="small">{describe("path", steps)}</p>}
    </Notice>
  );
}
