import { PrimaryNode, shapes, type VectorLike } from 'tiny-engine'
import { useContext, useEvent, useRefNode } from 'tiny-engine/hooks'
import { Hull } from '../scripts/hull.js'
import { TallyCtx } from '../tally.js'

const SPEED = 180

export function Bolt({ position, damage = 2 }: { position: VectorLike; damage?: number }) {
  const tally = useContext(TallyCtx)
  const bolt = useRefNode(PrimaryNode.Transform)
  const tip = useRefNode(PrimaryNode.Collider)

  useEvent(bolt, 'updated', (delta) => {
    bolt.node.position.y -= SPEED * delta
    if (bolt.node.position.y > -4) return
    console.log('missed')
    bolt.node.destroy()
  })

  useEvent(tip, 'colliderEntered', (other) => {
    const hull = other.parent?.script
    if (!(hull instanceof Hull)) return
    if (hull.hit(damage)) tally.downed(hull.name)
    bolt.node.destroy()
  })

  return (
    <transform ref={bolt} position={position} onStart={tally.shot}>
      <rectangle size={[2, 4]} fillColor={[1, 1, 0.4, 1]} />
      <collider ref={tip} shape={shapes.rectangle(2, 4)} group={['bolt']} collidesWith={['raider']} />
    </transform>
  )
}
