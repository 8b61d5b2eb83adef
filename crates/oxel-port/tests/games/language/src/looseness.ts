import { type Position, type Reactive } from 'fraxel'

interface Spot extends Position {
  name: string
  onVisit?: (name: string) => void
}

const read = (value: Reactive<number>) => (typeof value === 'function' ? value() : value)
const level = (given?: () => number) => read(given ?? 1)

export function looseness() {
  const [stock, needs]: Partial<Record<'herb' | 'salt', number>>[] = [{ herb: 2 }, { herb: 2 }]
  console.log((['herb', 'salt'] as const).every((item) => stock[item] === needs[item]))

  const spot: Spot = { x: 3, y: 4, name: 'well', onVisit: (name) => console.log('at', name) }
  if (spot.x > 5 || spot.y > 3) spot.onVisit?.(spot.name)
  console.log(level(), level(() => spot.y))
}
