import { checkImports } from "./import-rule.ts";

const { files, breaches } = checkImports(process.argv[2] ?? ".");
for (const { file, line, rule, message } of breaches) console.log(`${file}:${line} ${rule}: ${message}`);
console.log(`Import rule: ${files} files read, ${breaches.length} breaches.`);
// Reading nothing proves nothing.
if (breaches.length > 0 || files === 0) process.exitCode = 1;
