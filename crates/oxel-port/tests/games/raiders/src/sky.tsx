import { Game, PrimaryNode } from 'tiny-engine'
import { useEvent, useRef, useRefNode, useSpawn } from 'tiny-engine/hooks'
import { Bolt } from './ships/bolt.js'
import { Raider, type RaiderProps } from './ships/raider.js'
import { TallyCtx, type Tally } from './tally.js'

const WAVE: RaiderProps[] = [
  { kind: 'scout', lane: 0 },
  { kind: 'barge', lane: 1 },
  { kind: 'scout', lane: 2 },
]

function Cannon() {
  const [layer, cannon] = [useRefNode(PrimaryNode.Transform), useRefNode(PrimaryNode.Transform)]
  const reload = useRefNode(PrimaryNode.Timer)
  const spawn = useSpawn(layer)
  const loaded = useRef(true)

  useEvent(cannon, 'updated', (delta) => {
    const { position } = cannon.node
    position.x = Math.min(150, Math.max(0, position.x + Game.input.getKeyAxis('d', 'a') * 60 * delta))
    if (!Game.input.isJustKeyPressed(' ')) return
    if (!loaded.current) return console.log('click')
    loaded.current = false
    reload.node.play()
    spawn(<Bolt position={[position.x + 4, position.y]} />)
  })

  return (
    <transform ref={layer}>
      <transform ref={cannon} position={[55, 108]}>
        <rectangle size={[10, 6]} fillColor={[1, 1, 1, 1]} />
      </transform>
      <timer ref={reload} duration={0.3} onTimeout={() => (loaded.current = true)} />
    </transform>
  )
}

function Battle() {
  const downed = new Map<string, number>()
  let shots = 0
  const tally: Tally = {
    shot: () => void shots++,
    downed(name) {
      downed.set(name, shots)
      if (downed.size < WAVE.length) return
      for (const [ship, shot] of downed) console.log(ship, 'fell to shot', shot)
      console.log('shots a ship', (shots / downed.size).toFixed(2))
    },
  }

  return (
    <TallyCtx.Provider value={tally}>
      <transform>
        <rectangle size={[160, 120]} fillColor={[0.05, 0.05, 0.15, 1]} />
        {WAVE.map((raider) => (
          <Raider {...raider} />
        ))}
        <Cannon />
      </transform>
    </TallyCtx.Provider>
  )
}

export default function Sky() {
  return <Battle />
}
