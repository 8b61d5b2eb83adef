function makeCounter(step = 1) {
  let count = 0
  return () => (count += step)
}

function sum(...numbers: number[]) {
  let total = 0
  numbers.forEach((number) => (total += number))
  return total
}

function factorial(n: number): number {
  return n <= 1 ? 1 : n * factorial(n - 1)
}

const twice = (apply: (value: number) => number, value: number) => apply(apply(value))

function seeded(seed: number) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0
    let t = Math.imul(seed ^ (seed >>> 15), 1 | seed)
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t
    return ((t ^ (t >>> 14)) >>> 0) / 4294967296
  }
}

export function functions() {
  const [a, b] = [makeCounter(), makeCounter(5)]
  console.log(a(), a(), b(), sum(), sum(1, 2), sum(...[3, 4], 5), factorial(5), twice(Math.sqrt, 16), twice((n) => n + 1, 0))

  const later: (() => number)[] = []
  for (let i = 0; i < 5; i += 2) later.push(() => i)
  console.log(later.map((get) => get()).join())

  const report = () => `${label}:${isEven(4)}:${helper()}`
  const label = 'late'
  function isEven(n: number): boolean {
    return n === 0 || isOdd(n - 1)
  }
  function isOdd(n: number): boolean {
    return n !== 0 && isEven(n - 1)
  }
  console.log(report())
  function helper() {
    return 'hoisted'
  }

  const size = (() => {
    if (a() > 5) return 'big'
    return 'small'
  })()
  let onDone: ((text: string) => void) | undefined
  onDone?.('never')
  onDone = (text) => console.log(text)
  onDone?.(size)
  const random = seeded(7)
  console.log(random(), Math.floor(random() * 100))
}
