import { shapes, useScene, useSize, useTimer, type RigidBody } from 'fraxel'
import { judge, Layers, Logbook } from '../mission'
import { Craft, Tank } from '../parts/craft'
import { Zone } from '../parts/zone'

const CAN = 15

export default function Descent() {
  const [size, scene, dust] = [useSize(), useScene(), useTimer()]
  const tank = new Tank()
  const log = Logbook.shared
  log.begin()

  const refuel = ({ script }: RigidBody) => {
    if (script instanceof Tank) script.change(CAN)
    log.write({ kind: 'pickup', litres: CAN })
  }
  const land = (craft: RigidBody) => {
    log.write({ kind: 'touchdown', verdict: judge(craft.velocity.y) })
    dust.play()
  }

  return (
    <transform>
      <geometry shape={shapes.rectangle(size.x, size.y)} fillColor="#001" />
      <body id="moon" position={[0, 180]} isStatic layer={Layers.Rock} mask={Layers.Craft}>
        <geometry shape={shapes.rectangle(size.x, 20)} fillColor="#777" />
        <collider shape={shapes.rectangle(size.x, 20)} />
      </body>
      <Zone at={[116, 60]} size={[8, 8]} color="#4c4" once onReach={refuel} />
      <Zone at={[100, 170]} size={[40, 10]} color={[1, 1, 0, 0.4]} onReach={land} />
      <Craft tank={tank} />
      <text position={[4, 4]} text={() => `Fuel ${tank.litres.getter()}`} fillColor="#fff" fontSize={10} />
      <timer ref={dust} duration={0.5} onTimeout={() => void scene.change('report')} />
    </transform>
  )
}
