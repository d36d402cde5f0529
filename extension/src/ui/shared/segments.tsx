import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface Props<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: Value;
  disabled?: Value;
  onChange: (value: NoInfer<Value>) => void;
}

/** A few choices side by side. They are radio buttons, so the arrow keys work. */
export function Segments<Value extends string>({
  label,
  options,
  value,
  disabled,
  onChange,
}: Props<Value>): JSX.Element {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            value={option}
            checked={option === value}
            disabled={option === disabled}
            onChange={() => onChange(option)}
          />
          {options[option]}
        </label>
      ))}
    </div>
  );
}
