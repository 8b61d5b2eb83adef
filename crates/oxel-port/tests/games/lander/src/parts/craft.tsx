import { clamp, FraxelScript, shapes, Signal, useAction, useRigidBody, useUpdate, type PrimaryNode } from 'fraxel'
import { Burn, Layers, Logbook } from '../mission'

export class Tank extends FraxelScript<PrimaryNode.RigidBody> {
  static CAPACITY = 100
  litres = new Signal(20)

  setup() {}

  change(by: number) {
    const before = this.litres.value
    this.litres.value = clamp(0, before + by, Tank.CAPACITY)
    if (before > 0 && !this.litres.value) Logbook.shared.write({ kind: 'dry' })
  }
}

export function Craft({ tank, thrust = 120 }: { tank: Tank; thrust?: number }) {
  const body = useRigidBody()
  const { pressed } = useAction(Burn)
  const burns = () => pressed() && tank.litres.getter() > 0

  useUpdate((delta) => {
    if (!burns()) return
    tank.change(-1)
    body.applyImpulse([0, -thrust * delta])
  })

  return (
    <body id="craft" ref={body} position={[114, 10]} script={tank} layer={Layers.Craft} mask={Layers.Rock}>
      <geometry position={[6, 14]} shape={shapes.circle(4)} fillColor="#f80" visible={burns} />
      <geometry shape={shapes.rectangle(12, 12)} fillColor="#ddd" />
      <collider shape={shapes.rectangle(12, 12)} />
    </body>
  )
}
