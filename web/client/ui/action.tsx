import type { ComponentProps } from "preact";
import { online } from "../connection";
import { phase } from "../login";
import { Icon, type IconName } from "./icons";

type ActionProps = { icon?: IconName } & ComponentProps<"button">;

/** A button that speaks to the server, and so rests while the connection is down. */
export function Action({ icon, disabled, children, ...rest }: ActionProps) {
  const cutOff = phase.value === "known" && !online.value;
  return (
    <button type="button" disabled={disabled || cutOff} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
