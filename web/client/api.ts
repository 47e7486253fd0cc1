/** What the shell reads over HTTP. */

export interface OptionSchema {
  type?: "integer" | "number" | "boolean" | "string";
  title?: string;
  description?: string;
  default?: string | number | boolean | null;
  enum?: (string | number)[];
  oneOf?: { const: string | number; title: string }[];
  /** Whether it is folded under "More options". */
  advanced?: boolean;
  minimum?: number;
  maximum?: number;
}

export interface Game {
  name: string;
  title: string;
  blurb: string;
  bots: number;
  options: { properties?: Record<string, OptionSchema> };
}

export interface Achievement {
  game: string;
  name: string;
  title: string;
  description: string;
  progress: number;
  level: number;
  levels: number;
  goal: number;
}

export interface Profile {
  name: string;
  achievements: Achievement[];
}

export async function get<T>(path: string): Promise<T> {
  const response = await fetch(`/api/${path}`);
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}
