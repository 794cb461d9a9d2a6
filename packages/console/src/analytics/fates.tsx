/** Each of `parts` is a fate, which gives the colour, with how many of `total` had it. */
export function FatesBar({ parts, total }: { parts: readonly (readonly [string, number])[]; total: number }) {
  return (
    <span className="analytics-fates" aria-hidden>
      {parts.map(([fate, count]) => (
        <span key={fate} data-fate={fate} style={{ width: `${(100 * count) / total}%` }} />
      ))}
    </span>
  );
}

/** Tells what each fate's colour means. */
export function FatesKey({ labels }: { labels: readonly (readonly [fate: string, label: string])[] }) {
  return (
    <ul className="plain-list small analytics-key">
      {labels.map(([fate, label]) => (
        <li key={fate}>
          <span data-fate={fate} />
          {label}
        </li>
      ))}
    </ul>
  );
}
