import { layOut } from "./lay-out.ts";

addEventListener("message", ({ data }) => postMessage(layOut(data)));
