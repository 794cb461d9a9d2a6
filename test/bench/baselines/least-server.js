// The least program that does a turn's unavoidable work. With a model's address, that includes a graph run and a call.
import { randomUUID } from "node:crypto";
import express from "express";
import Database from "libsql";

const [file, size, modelUrl, twoSteps] = process.argv.slice(2);
const db = new Database(file);
db.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE sessions (id TEXT PRIMARY KEY, body BLOB)");
const select = db.prepare("SELECT body FROM sessions WHERE id = ?");
const upsert = db.prepare("INSERT OR REPLACE INTO sessions VALUES (?, ?)");
const row = Buffer.alloc(Number(size), "x");
const graph = modelUrl && (await leastGraph());

async function leastGraph() {
  const { Annotation, END, START, StateGraph } = await import("@langchain/langgraph");
  const { ChatOpenAI } = await import("@langchain/openai");
  const model = new ChatOpenAI({ model: "bench", apiKey: "none", configuration: { baseURL: modelUrl } });
  const graph = new StateGraph(Annotation.Root({ text: Annotation(), reply: Annotation() }))
    .addNode("understand", async ({ text }) => ({
      reply: JSON.parse((await model.invoke(JSON.stringify({ message: text }))).content),
    }))
    .addEdge(START, "understand");
  if (!twoSteps) return graph.addEdge("understand", END).compile();
  return graph
    .addNode("answer", ({ reply }) => ({ reply }))
    .addEdge("understand", "answer")
    .addEdge("answer", END)
    .compile();
}

const server = express()
  .use(express.json())
  .post("/v1/tenants/:tenant/sessions", (_request, response) => {
    const id = randomUUID();
    upsert.run([id, row]);
    response.status(201).json({ session_id: id, token: "none" });
  })
  .post("/v1/tenants/:tenant/sessions/:id/messages", async ({ params, body }, response) => {
    const found = select.get([params.id]);
    const result = graph && (await graph.invoke({ text: body.text }));
    upsert.run([params.id, Buffer.from(found.body).fill(body.message_id, 0, 8)]);
    response.json({ turn: 1, ...result });
  })
  .listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
// It idles while Senda is measured, and must not close the connections that the next round reuses.
server.keepAliveTimeout = 0;
