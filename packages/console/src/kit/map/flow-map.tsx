import "./flow-map.css";
import { Maximize, Minus, Plus } from "lucide-react";
import { type SyntheticEvent, useLayoutEffect, useRef } from "react";
import { Button } from "../button.tsx";
import { useKitStrings } from "../strings.ts";
import { type Camera, cameraOn } from "./camera.ts";
import { type Marks, mark, nodesOf } from "./mark.ts";

interface Props extends Marks {
  /** The server's drawing, in which every text is escaped. */
  svg: string;
  onNodeClick?(node: string): void;
}

/** Its height is `--map-height`. It follows `path`, and keeps its view when only the drawing changes. */
export function FlowMap({ svg, path, counts, selected, onNodeClick }: Props) {
  const t = useKitStrings();
  const frame = useRef<HTMLDivElement>(null as never);
  const sheet = useRef<HTMLDivElement>(null as never);
  const camera = useRef<Camera>(null);
  const walked = path?.join("\n");

  useLayoutEffect(() => {
    const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    sheet.current.replaceChildren(drawing);
  }, [svg]);
  useLayoutEffect(() => mark(sheet.current, { path, counts, selected }, Boolean(onNodeClick)));
  useLayoutEffect(() => {
    const life = new AbortController();
    camera.current = cameraOn(frame.current, sheet.current, life.signal);
    camera.current.show();
    return () => life.abort();
  }, []);
  useLayoutEffect(() => {
    if (walked) camera.current?.show([...sheet.current.querySelectorAll("[data-node][data-on-path]")]);
  }, [walked]);
  useLayoutEffect(() => {
    const node = nodesOf(sheet.current).find(({ dataset }) => dataset.node === selected);
    if (node) camera.current?.reveal(node);
  }, [selected]);

  function choose({ target }: SyntheticEvent) {
    const node = (target as Element).closest<SVGGElement>("[data-node]")?.dataset.node;
    if (node !== undefined) onNodeClick?.(node);
  }

  return (
    <div className="flow-map">
      <div
        ref={frame}
        className="flow-map-frame"
        role="application"
        aria-label={t.map}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys move the map
        tabIndex={0}
        onClick={choose}
        onKeyDown={(event) => {
          if (event.target === frame.current || !["Enter", " "].includes(event.key)) return;
          event.preventDefault();
          choose(event);
        }}
        onFocus={({ target }) => target.matches("[data-node]:focus-visible") && camera.current?.reveal(target)}
      >
        <div ref={sheet} className="flow-map-sheet" />
      </div>
      <div className="flow-map-controls">
        <Button icon={Plus} aria-label={t.zoomIn} onClick={() => camera.current?.zoom(1.4)} />
        <Button icon={Minus} aria-label={t.zoomOut} onClick={() => camera.current?.zoom(1 / 1.4)} />
        <Button icon={Maximize} aria-label={t.fit} onClick={() => camera.current?.show()} />
      </div>
    </div>
  );
}
