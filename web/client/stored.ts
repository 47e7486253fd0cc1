/** A string that the browser keeps. It is empty when unset. */
export class Stored {
  /** False once the browser has refused to store it. */
  lasts = true;
  /** Stands in where the browser refuses to store anything. */
  private fallback = "";

  constructor(
    private readonly area: "localStorage" | "sessionStorage",
    private readonly name: string,
  ) {}

  get value(): string {
    try {
      return window[this.area].getItem(`gamed.${this.name}`) ?? this.fallback;
    } catch {
      return this.fallback;
    }
  }

  set value(value: string) {
    try {
      window[this.area].setItem(`gamed.${this.name}`, value);
    } catch {
      this.lasts = false;
      this.fallback = value;
    }
  }
}
