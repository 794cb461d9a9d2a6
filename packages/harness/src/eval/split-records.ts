/** The text of one case, and the line on which it begins. */
export interface Written {
  readonly line: number;
  readonly json: string;
}

/** One record a line; or an array, or objects laid out over several lines as an editor or jq leaves them. */
export function splitRecords(saved: string): Written[] {
  const text = saved.replace(/\r\n?/g, "\n").replace(/^\uFEFF/gm, "");
  if (/^\s*(\[|\{[ \t]*\n)/.test(text)) return splitByBraces(text);
  return text
    .split("\n")
    .map((json, index) => ({ line: index + 1, json: json.trim().replace(/,$/, "") }))
    .filter(({ json }) => json !== "");
}

function splitByBraces(text: string): Written[] {
  const records: Written[] = [];
  let [line, depth, from, began] = [1, 0, 0, 1];
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\\n]|\\.)*"|[{}\n]|[^\s{}[\],"]+/g)) {
    if (token === "\n") line += 1;
    else if (token === "{") {
      if (depth++ === 0) [from, began] = [index, line];
    } else if (depth === 0) {
      if (records.at(-1)?.line !== line || records.at(-1)?.json.startsWith("{")) records.push({ line, json: token });
    } else if (token === "}" && --depth === 0) records.push({ line: began, json: text.slice(from, index + 1) });
  }
  if (depth > 0) records.push({ line: began, json: text.slice(from) });
  // An array that was cut short between two records must not pass for a smaller one.
  else if (text.trimStart().startsWith("[") && !text.trimEnd().endsWith("]")) records.push({ line, json: "[" });
  return records;
}
