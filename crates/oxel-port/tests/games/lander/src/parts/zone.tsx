import { shapes, useDetector, useTrigger, type ColorLike, type RigidBody, type VectorLike } from 'fraxel'
import { Layers } from '../mission'

interface ZoneProps {
  at: VectorLike
  size: [width: number, height: number]
  color: ColorLike
  /** It is gone after its first visit. */
  once?: boolean
  onReach?: (craft: RigidBody) => void
}

export function Zone({ at, size: [width, height], color, once, onReach }: ZoneProps) {
  const zone = useDetector()

  useTrigger(zone.onBodyEnter, (craft) => {
    onReach?.(craft)
    if (once) zone.node.destroy()
  })

  return (
    <detector ref={zone} position={at} layer={Layers.Rock} mask={Layers.Craft}>
      <geometry shape={shapes.rectangle(width, height)} fillColor={color} />
      <collider shape={shapes.rectangle(width, height)} />
    </detector>
  )
}
