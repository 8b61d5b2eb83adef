export function loops() {
  let trail = ''
  outer: for (let y = 0; y < 4; y++) {
    for (let x = 3; x >= 0; x--) {
      if (x === y) continue outer
      if (x + y > 4) break outer
      if (x % 2) continue
      trail += `${x}${y} `
    }
  }
  const queue = [1]
  for (let i = 0; i < queue.length; i++) if (queue[i] < 20) queue.push(queue[i] * 3)
  let n = 0
  do n++
  while (n < 0)
  do {
    n++
    if (n === 2) continue
    trail += n
  } while (n < 4)
  while (true) if (++n > 6) break
  while (queue.length) n += queue.shift()!
  console.log(trail, n)
}

type Way = 'up' | 'down' | 'left'

function step(way: Way): number {
  switch (way) {
    case 'up':
      return -1
    case 'down':
      return 1
    case 'left':
      return 0
  }
}

function bonus(level: number) {
  let total = 0
  switch (level) {
    case 3:
      total += 100 // and the next too
    case 2:
      total += 10
      break
    case 0:
    case 1:
      if (level === 0) break
      total += 1
      break
    default:
      total = -1
  }
  return total
}

function sign(n: number) {
  let word: string
  if (n > 0) word = 'plus'
  else if (n < 0) word = 'minus'
  else word = 'zero'
  return word
}

export function switches() {
  console.log(step('up'), step('left'), [0, 1, 2, 3, 4].map(bonus).join(), sign(-2), sign(0))
  for (const word of ['a', 'b', 'c']) {
    switch (word) {
      case 'a':
        continue
      case 'b':
        console.log('bee')
    }
    console.log(word)
  }
}
