import { CollisionLayer, CollisionMask, FraxelScript, getParentScript, PrimaryNode, RigidBody, shapes } from 'fraxel'
import { useClickable, useCollider, useDetector, useDraggable, useDropArea, usePostPhysicsEffect } from 'fraxel'
import { useEffect, useRayCast, useRigidBody, useTrigger, useUpdate, type RigidBodyReference } from 'fraxel'

const BALL = CollisionLayer.create(1)
const FLOOR = CollisionLayer.create(2)
const SOLID = CollisionMask.only(BALL, FLOOR)
const TOKEN = Symbol('token')

class Ball extends FraxelScript<PrimaryNode.RigidBody> {
  bounces = 0
  setup() {}
  get name() {
    return String(this.me.id)
  }
}

abstract class Actor<T extends PrimaryNode.RigidBody | PrimaryNode.Transform> extends FraxelScript<T> {
  setup() {}
}

class Crate extends Actor<PrimaryNode.RigidBody> {
  get place() {
    return this.me.position
  }
  shove() {
    this.place.add([3, 4])
    this.place.x *= 2
    return `${this.me.position.x} ${this.me.position.y} ${this.me.mass}`
  }
}

const isFalling = (body: RigidBodyReference) => body.velocity().y > 0

export function Bodies() {
  const body = useRigidBody()
  const collider = useCollider()
  const zone = useDetector()
  const ray = useRayCast()
  const crate = new Crate()
  let wasFalling = false

  useTrigger(zone.onBodyEnter, (other) => {
    if (other.script instanceof Ball) console.log('entered', other.script.name, ++other.script.bounces)
  })
  useTrigger(ray.onTargetEnter, (target) => console.log('ray', target instanceof RigidBody && target.isStatic))
  useUpdate(() => {
    if (isFalling(body) && !wasFalling) console.log('falls', body.script(Ball)?.bounces, getParentScript(collider.node, Ball)?.name)
    wasFalling ||= isFalling(body)
    body.applyForce([0, 0])
    body.node.velocity.x = 0
  })
  usePostPhysicsEffect(() => {
    if (zone.detecting()) console.log('inside', [...zone.bodies.value()].map((it) => it.mass).join())
  })

  return (
    <transform position={[200, 0]}>
      <body ref={body} id="ball" script={new Ball()} mass={2} bounce={0.1} layer={BALL} mask={CollisionMask.All}>
        <collider ref={collider} shape={shapes.circle(4)} />
        <raycast ref={ray} position={[0, 5]} direction={[0, 60]} mask={CollisionMask.except(BALL, CollisionLayer.Default)} />
      </body>
      <body id="crate" script={crate} position={[50, 0]} mass={3} useGravity={false} onStart={() => console.log(crate.shove())}>
        <collider shape={shapes.circle(1)} />
      </body>
      <detector ref={zone} position={[-10, 56]} mask={BALL}>
        <collider shape={shapes.rectangle(20, 30)} />
      </detector>
      <body id="floor" position={[-20, 80]} isStatic layer={FLOOR} mask={SOLID}>
        <collider shape={shapes.rectangle(40, 10)} />
      </body>
    </transform>
  )
}

export function Pointing() {
  const button = useClickable()
  const [card, slot] = [useDraggable(), useDropArea()]
  useEffect(() => console.log('hovered', button.hovered(), card.dragging(), slot.dragHovered()))
  useTrigger(slot.onDrop, ({ data, draggable }) => {
    draggable.position = slot.position()
    console.log((data as { value: number }).value)
  })
  return (
    <transform>
      <clickable ref={button} position={10} shape={shapes.rectangle(20, 20)} onClick={({ x, y }) => console.log('click', Math.round(x), Math.round(y))} />
      <draggable ref={card} position={[50, 50]} shape={shapes.circle(5)} axis="x" dropKey={TOKEN} dropData={{ value: 3 }} />
      <draggable position={[50, 70]} shape={shapes.circle(5)} snap={2} bounds={[0, 0, 99, 99]} />
      <droparea ref={slot} position={[80, 40]} shape={shapes.rectangle(20, 20)} dropKey={TOKEN} />
    </transform>
  )
}
