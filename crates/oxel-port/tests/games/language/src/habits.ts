const say = console.log
const { max } = Math

type Herb = 'sage' | 'mint'
type Shape = { kind: 'dot' } | { kind: 'line'; length: number }

function impossible(value: never): never {
  throw new Error(`no such shape: ${value}`)
}

function reach(shape: Shape): number {
  switch (shape.kind) {
    case 'dot':
      return 0
    case 'line':
      return shape.length
    default:
      return impossible(shape)
  }
}

class Pet {
  private static made = 0
  constructor(readonly name: string) {
    Pet.made++
  }
  sound() {
    return 'hm'
  }
  static get count() {
    return Pet.made
  }
}
class Cat extends Pet {
  override sound() {
    return 'purr ' + super.sound()
  }
}
const BREEDS: (new (name: string) => Pet)[] = [Pet, Cat]

interface Stats extends Record<'hp' | 'mp', number> {
  motto: string | ((hp: number) => string)
  title?: string
}

function counter({ step = 1, isLoud = false } = {}) {
  let total = 0
  return {
    uses: 0,
    get total() {
      return total
    },
    bump() {
      this.uses++
      total += step
      if (isLoud) say('bump', this.total)
    },
  }
}

function toggle() {
  let isOn = false
  return [() => isOn, () => void (isOn = !isOn)] as const
}

const plus = (a: number) => (b: number) => a + b
const tell = (...parts: (string | number | boolean)[]) => say(parts.join('/'))

export function habits() {
  say(max(1, 5, 3), reach({ kind: 'dot' }), reach({ kind: 'line', length: 2 }))
  say(BREEDS.map((Breed) => new Breed('tom') instanceof Cat).join(), Pet.count)

  const heroes: Stats[] = [
    { hp: 1, mp: 2, motto: 'hm' },
    { hp: 3, mp: 4, motto: (hp) => `${hp} left` },
  ]
  for (const { hp, ...rest } of heroes) say(typeof rest.motto === 'string' ? rest.motto : rest.motto(hp), rest.title ?? '-')

  const [quiet, loud] = [counter(), counter({ step: 5, isLoud: true })]
  quiet.bump()
  loud.bump()
  const [isOn, flip] = toggle()
  quiet.total > 0 && (flip(), say('flipped'))
  tell(quiet.total, loud.uses, isOn(), 'end')

  const board: (string | null)[][] = [['x', null]]
  say(board[0][1] === null, board[0][2] === null, board[1]?.[0] === null, board[0][0] !== null)

  const rolls = [3, 1, 3]
  say(rolls.filter((roll, index, all) => all.indexOf(roll) === index).map(plus(1)).join(), rolls.push(6))
  say([0, 2].map((roll) => roll && roll + 1).join(), (rolls.length - 4) * 2 && 7)
  const levels: Record<string, number> = { boss: 1, '10': 2, '9': 3 }
  say(Object.keys(levels).join(), new Cat('tom').sound(), 'a b c'.split(' ', 2).join())
  const pot: Herb[] = ['sage']
  if (pot.push('mint') === 2) say(pot.sort().join('+'), (2 / 3).toPrecision(2))
  const bonus: { hp?: number; mp?: number } = { mp: 2 }
  for (const [name, amount] of Object.entries(bonus)) say(name, amount + 1)
  say(Object.entries({ ann: 1 }).map((entry) => entry.join(':')).join())
}
