/** What the operator says of their site. It comes with the page, so nothing shifts as it loads. */

interface Site {
  name: string;
  welcome: string;
  rules: string[];
  contact: string;
}

export const site: Site = JSON.parse(
  document.querySelector<HTMLMetaElement>("meta[name=site]")?.content ?? "",
);

export function setTitle(page?: string): void {
  document.title = page ? `${page} · ${site.name}` : site.name;
}
