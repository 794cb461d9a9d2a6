const PATHS = {
  alert: "M12 4 2.5 20h19zM12 10v4.5M12 17.3v.2",
  back: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "m6 6 12 12M18 6 6 18",
  edit: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  handoff: "M8 8a4 4 0 1 0 8 0 4 4 0 0 0-8 0M5 20.5c.5-7 13.5-7 14 0",
  list: "m4 7 1.5 1.5L8.5 5M12 7h8M4 16l1.5 1.5 3-3.5M12 16h8",
  open: "M7 17 17 7M9 7h8v8",
  restart: "M12 5v14M5 12h14",
  send: "M12 19V5M6 11l6-6 6 6",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
