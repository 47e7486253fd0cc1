/** "Ada, Bea and Cy". Each name is isolated, so that none can turn the text around it. */
export function NameList({ names }: { names: string[] }) {
  const joint = (i: number) => (i === 0 ? "" : i === names.length - 1 ? " and " : ", ");
  return names.flatMap((name, i) => [joint(i), <bdi key={name}>{name}</bdi>]);
}
