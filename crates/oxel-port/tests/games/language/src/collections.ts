type Cell = 'wall' | 'floor'

const GRID: Cell[][] = Array.from({ length: 2 }, (_, y) => Array.from({ length: 3 }, (_, x) => (x === y ? 'wall' : 'floor')))
const SQUARES: number[] = []
for (let i = 0; i < 4; i++) SQUARES.push(i * i)
const COUNT = SQUARES.length

const cellAt = (x: number, y: number) => GRID[y]?.[x]
const last = <T,>(items: T[]): T => items[items.length - 1]

function grow(items: number[]) {
  items.push(items.length)
}

export function collections() {
  SQUARES.push(16)
  console.log(COUNT, SQUARES.length, cellAt(0, 0), cellAt(5, 0) ?? 'out', cellAt(0, 9) === undefined, last(['a', 'b']))
  const numbers = [3, 1, 10]
  const alias = numbers
  const copy = [...numbers, 7]
  grow(alias)
  console.log(numbers.join(), copy.sort().join(' '), [...copy].sort((a, b) => b - a).join(' '), numbers[9] > 0)
  console.log(numbers.map((n, i) => n * i).filter(Boolean).reduce((sum, n) => sum + n, 0), numbers.indexOf(10), last(numbers))
  console.log(numbers.find((n) => n > 50) ?? -1, numbers.some((n) => n === 1), numbers.slice(-2).join(), numbers.at(-1))
  ;[numbers[0], numbers[1]] = [numbers[1], numbers[0]]
  const [first, , third, ...others] = numbers
  console.log(first, third, others.length, numbers.splice(1, 2).join(), numbers.join())
  const missing = numbers[7]
  if (!missing) console.log('missing')
  numbers.length = 0
  console.log(numbers.pop() === undefined, new Array(3).fill(0).join(''), [[1], [2, 3]].flat().length)

  const tally: Record<string, number> = {}
  for (const letter of 'abca') tally[letter] = (tally[letter] ?? 0) + 1
  delete tally.b
  console.log(Object.entries(tally).map(([letter, count]) => `${letter}${count}`).join(), 'a' in tally, 'b' in tally)
  const byCell: Record<Cell, number> = { wall: 0, floor: 0 }
  GRID.flat().forEach((cell) => byCell[cell]++)
  console.log(byCell.wall, byCell.floor)

  const owners = new Map<string, string[]>([['ann', ['cat']]])
  owners.get('ann')?.push('dog')
  owners.get('bob')?.push('fish')
  if (!owners.has('bob')) owners.set('bob', [])
  for (const [owner, pets] of owners) console.log(owner, pets.length)
  const seen = new Set([1, 2, 2])
  seen.add(3)
  console.log(seen.size, [...seen].join(), Array.from(owners.keys()).join())
  const point: [number, number] = [1, 2]
  const [x, y] = point
  const slots: (string | null)[] = [null, 'key']
  console.log(x + y, slots[0] ?? 'free', slots.filter((slot) => slot !== null).length, slots.indexOf(null))
}
