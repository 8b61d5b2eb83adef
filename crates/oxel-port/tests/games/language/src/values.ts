const HALF = 1 / 2
const NAME = 'x"{}\\y\n'
let counter = 0

type Mood = 'calm' | 'very-angry'
enum Rank {
  Low,
  High = 5,
  Top,
}
enum Suit {
  Hearts = 'hearts',
  Spades = 'spades',
}

function describe(mood: Mood, rank: Rank = Rank.Low, suit?: Suit): string {
  return `${mood} ${rank} ${Rank[rank]} ${suit ?? 'none'} ${suit === Suit.Hearts}`
}

export function values() {
  console.log(7 / 2, -7 % 3, 7.5 % 2, 1 / 0, 0.1 + 0.2, 1e21, 2 ** 10, HALF, Math.round(-2.5), 3.14)
  console.log(5 & 3, 5 | 8, ~5, 1 << 31, -8 >> 1, -8 >>> 28, 7.9 | 0, (255).toString(16), (2.5).toFixed(0))
  console.log(NAME.length, 1 + 2 + 'a' + 1 + 2, `${counter++}${++counter}`, Number('4') + 1, parseInt('12px'))
  const zero = counter - 2
  const empty = NAME.slice(0, zero)
  console.log(zero || 9, zero ?? 9, empty || 'blank', !zero, !!empty, zero && 4, empty ? 'a' : 'b')
  console.log(String(7).padStart(3, '0'), 'a-b'.split('-').join('+'), 'Hi'.toUpperCase(), 'abc'[1], 'b' < 'c')
  console.log(describe('calm'), describe('very-angry', Rank.Top, Suit.Hearts), Object.values(Suit).length)
  let mood: Mood = 'calm'
  if (counter > 1) mood = 'very-angry'
  console.log(mood.length, mood.startsWith('very'), Math.max(1, 5, 3), Math.min(...[4, 2]), Math.hypot(3, 4))
}

interface Stats {
  /** Hit points. */
  hp: number
  speed: number
  title?: string
}

interface Hero extends Stats {
  name: string
  pet: Hero | null
}

type Event = { kind: 'hit'; damage: number } | { kind: 'heal'; amount: number } | { kind: 'wait' }

const LIMITS = { hp: 10, speed: 3 } as const
type Limit = keyof typeof LIMITS

function apply(stats: Stats, event: Event) {
  switch (event.kind) {
    case 'hit':
      stats.hp -= event.damage
      break
    case 'heal':
      stats.hp = Math.min(LIMITS.hp, stats.hp + event.amount)
      break
  }
}

function withDefaults(options: Partial<Stats> = {}): Stats {
  return { hp: 1, speed: 2, ...options }
}

export function objects() {
  const cat: Hero = { name: 'cat', hp: 2, speed: 9, pet: null }
  const hero: Hero = { name: 'ann', hp: 5, speed: 1, pet: cat }
  const same = hero
  const copy = { ...hero, name: 'bob' }
  const events: Event[] = [{ kind: 'hit', damage: 4 }, { kind: 'wait' }, { kind: 'heal', amount: 2 }]
  events.forEach((event) => apply(same, event))
  console.log(hero.hp, copy.hp, same === hero, copy === hero, copy.pet === cat, hero.pet?.name, cat.pet?.name ?? '-')
  hero.title ??= 'dame'
  hero.title += '!'
  const { name, title = 'none', pet } = hero
  console.log(name, title, pet!.speed, withDefaults().hp, withDefaults({ speed: 7 }).speed)
  for (const limit of Object.keys(LIMITS) as Limit[]) console.log(limit, LIMITS[limit], hero[limit])
  const store = {
    total: 0,
    add(amount: number) {
      this.total += amount
      return this.total
    },
  }
  store.add(2)
  console.log(store.add(3))
}
