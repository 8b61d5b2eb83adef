import { Input, List, shapes, useAction, useComputed, useEffect, useScene, useSignal, useSize, useUpdate } from 'fraxel'
import { COLORS, Fruit, scores, serve, worth } from '../rules/food'
import { CELL, nameOf, next, OPPOSITE, same, type Cell, type Heading } from '../rules/grid'

const FRAMES_A_MOVE = 6
const KEYS = [
  { heading: 'up' as Heading, action: Input.createAction({ key: 'w' }) },
  { heading: 'down' as Heading, action: Input.createAction({ key: 's' }) },
  { heading: 'left' as Heading, action: Input.createAction({ key: 'a' }) },
  { heading: 'right' as Heading, action: Input.createAction({ key: 'd' }) },
]

function Segment({ cell, color = '#5c6' }: { cell: Cell; color?: string }) {
  return <geometry position={[cell.column * CELL + 1, cell.row * CELL + 1]} shape={shapes.rectangle(CELL - 2, CELL - 2)} fillColor={color} />
}

export default function Field() {
  const [size, scene] = [useSize(), useScene()]
  const [body, setBody] = useSignal<Cell[]>([4, 3, 2].map((column) => ({ column, row: 4 })))
  const [eaten, setEaten] = useSignal(0)
  const [score, setScore] = useSignal(0)
  const food = useComputed(() => serve(eaten()))
  // Quick turns wait their turn, so that two in one move are both made.
  const turns: Heading[] = []
  let heading: Heading = 'right'
  let frames = 0

  for (const key of KEYS) {
    const { justPressed } = useAction(key.action)
    useEffect(() => {
      if (justPressed() && turns.at(-1) !== key.heading) turns.push(key.heading)
    })
  }

  function move() {
    const turn = turns.shift()
    if (turn && turn !== OPPOSITE[heading]) heading = turn
    const head = next(body()[0], heading)
    if (body().slice(0, -1).some((cell) => same(cell, head))) {
      console.log('bit itself at', nameOf(head))
      scores.push(score())
      void scene.change('over')
      return
    }
    const eats = same(head, food())
    setBody((cells) => [head, ...(eats ? cells : cells.slice(0, -1))])
    if (!eats) return
    console.log(`ate the ${Fruit[food().fruit].toLowerCase()}:`, body().map(nameOf).join(' '))
    setScore(score() + worth(food()))
    setEaten((count) => count + 1)
  }

  useUpdate(() => {
    if (++frames % FRAMES_A_MOVE === 0) move()
  })

  return (
    <transform>
      <geometry shape={shapes.rectangle(size.x, size.y)} fillColor="#123" />
      <geometry
        position={() => [(food().column + 0.5) * CELL, (food().row + 0.5) * CELL]}
        shape={shapes.circle(CELL / 2 - 1)}
        fillColor={() => COLORS[food().fruit]}
      />
      <List array={body} itemKey={nameOf} empty={<transform />}>
        {(cell) => <Segment cell={cell} />}
      </List>
      <text position={[2, 2]} text={() => `Score ${String(score()).padStart(4, '0')}`} fillColor="#fff" fontSize={10} />
    </transform>
  )
}
