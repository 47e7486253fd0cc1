/** What this browser lacks, of the things that a game may need. */

function hasWebGl(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

let found: string[] | undefined;

export function lacks(): string[] {
  found ??= hasWebGl() ? [] : ["WebGL"];
  return found;
}

/** Why that game cannot be played here, or empty if it can. */
export function whyUnplayable({ title, needs }: { title: string; needs: string[] }): string {
  const need = needs.find((one) => lacks().includes(one));
  return need ? `${title} needs ${need}, which your device lacks.` : "";
}
