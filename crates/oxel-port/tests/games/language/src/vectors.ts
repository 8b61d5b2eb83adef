import { clamp, Signal, Vector2, vector2 } from 'fraxel'

function push(position: Vector2, by: number) {
  position.x += by
}

export function vectors() {
  const start = vector2(1, 2)
  const ship = { position: start, home: start.clone() }
  push(ship.position, 2)
  start.multiply(2).add([0, 1])
  const trail = [new Vector2(0, 0), ship.position]
  for (const point of trail) point.y -= 1
  console.log(`${start.x},${start.y}`, ship.home.x, trail[0].y, start.toDivided(0).x, Vector2.ZERO.normalize().x)
  console.log(Math.round(vector2(0, 3).getAngle()), vector2([3, 4]).equals([3, 4]), clamp(5, 3, 1))
}

export function foundVectors() {
  const crates = [vector2(1, 1), vector2(2, 2)]
  const found = crates.find((crate) => crate.x === 2)
  for (const crate of found ? [found] : []) crate.add(1)
  const first = crates[0]
  first.y = 7
  const doubled = first.multiply(2)
  doubled.x = 5
  console.log(crates.map(({ x, y }) => `${x},${y}`).join(' '))
}

export function later() {
  const ticks = new Signal(0)
  const id = setInterval(() => {
    console.log('tick', ++ticks.value)
    if (ticks.value === 2) clearInterval(id)
  }, 100)
  setTimeout(() => console.log('timeout'), 150)
}
