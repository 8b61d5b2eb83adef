export type Suit = 'sun' | 'moon' | 'star'
export type Rgba = [number, number, number, number]

export interface Card {
  readonly id: number
  readonly suit: Suit
}

export const INKS = new Map<Suit, Rgba>([
  ['sun', [1, 0.8, 0.2, 1]],
  ['moon', [0.6, 0.7, 1, 1]],
  ['star', [1, 0.5, 0.8, 1]],
])

/** The same seed gives the same numbers. */
function numbers(seed: number) {
  return (below: number) => (seed = (seed * 16807) % 2147483647) % below
}

export function deal(seed: number): Card[] {
  const pick = numbers(seed)
  const cards = [...INKS.keys()].flatMap((suit) => [suit, suit]).map((suit, id) => ({ id, suit }))
  for (let last = cards.length - 1; last > 0; last--) {
    const other = pick(last + 1)
    ;[cards[last], cards[other]] = [cards[other], cards[last]]
  }
  return cards
}
