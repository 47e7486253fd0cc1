import { toSvgPath } from "lean-qr/extras/svg";
import { generate } from "lean-qr/nano";
import { useMemo } from "preact/hooks";

/** The blank margin that a reader needs, in the code's squares. */
const MARGIN = 4;

/** A link for a phone's camera. It is black on white in either theme, and as wide as its CSS says. */
export function QrCode({ link, label }: { link: string; label: string }) {
  const [side, path] = useMemo(() => {
    const code = generate(link);
    return [code.size + 2 * MARGIN, toSvgPath(code)] as const;
  }, [link]);
  return (
    <svg
      class="qr-code"
      role="img"
      aria-label={label}
      viewBox={`${-MARGIN} ${-MARGIN} ${side} ${side}`}
      shape-rendering="crispEdges"
    >
      <rect x={-MARGIN} y={-MARGIN} width={side} height={side} rx="1.5" fill="#fff" />
      <path d={path} fill="#000" />
    </svg>
  );
}
