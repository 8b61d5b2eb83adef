import { PrimaryNode, shapes } from 'tiny-engine'
import { useComputed, useEvent, useRefNode } from 'tiny-engine/hooks'
import { Barge, Scout, type Hull } from '../scripts/hull.js'

export interface RaiderProps {
  kind: 'scout' | 'barge'
  lane: number
}

export function Raider({ kind, lane }: RaiderProps) {
  const ship = useRefNode(PrimaryNode.Transform)
  const name = `${kind}-${lane}`
  const hull: Hull = kind === 'scout' ? new Scout(name) : new Barge(name)
  const bar = useComputed((): [number, number] => [20 * hull.share, 2])
  const home = 10 + lane * 40
  let age = 0

  useEvent(ship, 'updated', (delta) => {
    age += delta
    ship.node.position.x = home + Math.sin(age * 3 + lane) * 2
    ship.node.position.y += 4 * delta
  })

  return (
    <transform ref={ship} position={[home, 10]} script={hull}>
      <rectangle size={[20, 10]} fillColor={kind === 'scout' ? [0.9, 0.4, 0.3, 1] : [0.5, 0.5, 0.9, 1]} />
      <rectangle position={[0, -4]} size={bar} fillColor={[0.3, 1, 0.4, 1]} />
      <collider shape={shapes.rectangle(20, 10)} group={['raider']} collidesWith={[]} />
    </transform>
  )
}
