import { createContext } from 'tiny-engine/hooks'

export interface Tally {
  shot(): void
  downed(name: string): void
}

export const TallyCtx = createContext<Tally>({ shot() {}, downed() {} })
