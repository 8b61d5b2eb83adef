import { createContext, createTrigger, useComputed, useSignal } from 'fraxel/hooks'
import type { Card, Suit } from '../deck.js'

export function useRound(size: number) {
  const [open, setOpen] = useSignal<Card[]>([])
  const [found, setFound] = useSignal(new Set<Suit>())
  const [tries, setTries] = useSignal(0)
  const missed = createTrigger<[]>()
  const isWon = useComputed(() => found().size * 2 === size)

  const shows = (card: Card) => open().includes(card) || found().has(card.suit)

  function turn(card: Card) {
    if (shows(card) || open().length === 2) return console.log('not now')
    const [first] = open()
    setOpen([...open(), card])
    if (!first) return
    setTries(tries() + 1)
    if (first.suit !== card.suit) {
      console.log(first.suit, 'is no', card.suit)
      return missed.emit()
    }
    setFound(new Set([...found(), card.suit]))
    setOpen([])
    console.log('found', [...found()].join(' and '))
  }

  return { tries, missed, isWon, shows, turn, hide: () => setOpen([]) }
}

export type Round = ReturnType<typeof useRound>
export const RoundCtx = createContext<Round | null>(null)
