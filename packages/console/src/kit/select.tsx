import type { ComponentProps } from "react";

/** Those of a `group` are listed under its name, after those of none. */
export type Option = readonly [value: string, label: string, group?: string];

interface Props extends ComponentProps<"select"> {
  options: readonly Option[];
  onPick?(value: string): void;
}

export function Select({ options, onPick, ...rest }: Props) {
  const groups = [...new Set(options.flatMap(([, , group]) => group ?? []))];
  const optionsOf = (wanted?: string) =>
    options
      .filter(([, , group]) => group === wanted)
      .map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ));
  return (
    <select {...rest} onChange={({ target }) => onPick?.(target.value)}>
      {optionsOf()}
      {groups.map((group) => (
        <optgroup key={group} label={group}>
          {optionsOf(group)}
        </optgroup>
      ))}
    </select>
  );
}
