const MOODS = `Bold Bouncy Brave Breezy Cheery Clever Cosmic Dapper Daring Dizzy Fuzzy Gentle
  Golden Happy Jazzy Jolly Lucky Merry Mighty Nifty Nimble Peppy Plucky Quick Rapid Snappy Sneaky
  Sunny Swift Turbo Witty Zesty`.split(/\s+/);

const ANIMALS = `Badger Beaver Bison Dingo Falcon Ferret Finch Fox Gecko Heron Ibex Koala Lemur
  Llama Lynx Magpie Marmot Moose Newt Ocelot Otter Owl Panda Puffin Quokka Raven Robin Tapir Toucan
  Walrus Wombat Yak`.split(/\s+/);

function pick(words: string[]): string | undefined {
  return words[Math.floor(Math.random() * words.length)];
}

/** The number keeps suggestions free on a server that has known many guests. */
export function suggestName(): string {
  return `${pick(MOODS)} ${pick(ANIMALS)} ${10 + Math.floor(Math.random() * 90)}`;
}
