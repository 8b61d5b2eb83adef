import { CollisionLayer, Input } from 'fraxel'

export const Layers = { Craft: CollisionLayer.create(1), Rock: CollisionLayer.create(2) }
export const Burn = Input.createAction({ key: 'ArrowUp' })
export const Retry = Input.createAction({ key: 'r' })

export const enum Verdict {
  Soft = 'soft',
  Hard = 'hard',
  Wreck = 'wreck',
}

export type Entry = { kind: 'pickup'; litres: number } | { kind: 'touchdown'; verdict: Verdict } | { kind: 'dry' }

function describe(entry: Entry): string {
  switch (entry.kind) {
    case 'pickup':
      return `took on ${entry.litres} l`
    case 'touchdown':
      return `${entry.verdict} landing`
    case 'dry':
      return 'ran dry'
  }
}

/** What has happened, over all flights. */
export class Logbook {
  static readonly shared = new Logbook()
  private flights: Entry[][] = []

  get count() {
    return this.flights.length
  }

  begin() {
    this.flights.push([])
  }

  write(entry: Entry) {
    this.flights.at(-1)?.push(entry)
    console.log(`flight ${this.count}:`, describe(entry))
  }

  summary = () => this.flights.map((entries, index) => `${index + 1}. ${entries.map(describe).join(', ')}`)
}

const LIMITS: [Verdict, number][] = [
  [Verdict.Soft, 70],
  [Verdict.Hard, 100],
]

export const judge = (speed: number) => LIMITS.find(([, most]) => speed <= most)?.[0] ?? Verdict.Wreck
