import { Game, Narrowphase, PhysicsSystem, PrimaryNode, shapes, Signal, Vector2, type Collider } from 'fraxel'
import { useClickable, useCollider, useCondition, useEffect, useEvent, useGame, useMount, useNode } from 'fraxel/hooks'
import { useRef, useScript, useSpawn, useTimer, type NodeReference } from 'fraxel/hooks'
import { FraxelScript } from 'fraxel/scripts'

class Enemy extends FraxelScript<PrimaryNode.Transform> {
  health = new Signal(50)
  setup() {}
  applyDamage(damage: number) {
    this.health.value -= damage
    console.log('health', this.health.value)
  }
}

function Projectile({ seen }: { seen: (other: Collider) => void }) {
  const collider = useNode(PrimaryNode.Collider)
  const frames = useRef(0)
  useEvent(collider, 'updated', (delta) => (collider.node.position.x += 200 * delta))
  useEvent(collider, 'colliderEntered', (other) => {
    ;(other.parent!.script as any).applyDamage(20)
    console.log('overlap', Narrowphase.detect(collider.node, other), other.group.has('enemy'))
    seen(other)
  })
  useEvent(collider, 'collided', () => frames.current++)
  useEvent(collider, 'colliderExited', () => {
    console.log('left after some frames', frames.current > 1)
    collider.node.destroy()
  })
  return <collider ref={collider} position={[20, 48]} shape={shapes.circle(4)} group={['projectile']} collidesWith={['enemy']} />
}

function GroundDetector() {
  const ray = useNode(PrimaryNode.RayCast)
  const isOver = useCondition(ray, 'colliderEntered', 'colliderExited')
  useEffect(() => {
    if (isOver()) console.log('over', ray.node.getCollider() !== null)
  })
  return <ray-cast ref={ray} position={[105, 0]} direction={new Vector2(0, 64)} collidesWith={['enemy']} />
}

function Crate() {
  const body = useNode(PrimaryNode.RigidBody)
  useMount(() => {
    PhysicsSystem.gravity = new Vector2(0, 200)
    body.node.physicsBody.applyImpulse(new Vector2(0, -40))
    body.node.physicsBody.applyForce(new Vector2(50, 0))
    console.log(PhysicsSystem.gravity.y, body.node.physicsBody.velocity.y, body.node.physicsBody.isGrounded)
  })
  return (
    <rigid-body ref={body} position={[250, 0]} mass={1} friction={0.3} bounce={0.2} isStatic={false} useGravity={true}>
      <collider shape={shapes.rectangle(24, 32)} group={['crate']} collidesWith={['ground']} />
    </rigid-body>
  )
}

function useHealth(owner: NodeReference<PrimaryNode.Transform>) {
  const script = useScript<Enemy>(owner)
  return () => script()?.health.getter() ?? 0
}

export function Range() {
  const [root, enemy] = [useNode(PrimaryNode.Transform), useNode(PrimaryNode.Transform)]
  const spawn = useSpawn(root)
  const health = useHealth(enemy)
  const { ref: button, hovered } = useClickable()
  const hitbox = useCollider()
  const timer = useTimer()
  const { x: width } = useGame().getSize()

  useEvent(root, 'updated', () => {
    if (Game.input.isJustKeyPressed('j') && Game.input.getKeyAxis('d', 'a') === 0) {
      spawn(<Projectile seen={(other) => console.log('seen', other === hitbox.ref.node)} />)
      timer.play()
    }
  })
  useEvent(button, 'clicked', (at) => console.log('clicked', at.x, hovered(), Game.input.pointerPosition.y))

  return (
    <transform ref={root}>
      <transform ref={enemy} position={[100, 40]} script={new Enemy()}>
        <collider ref={hitbox.ref} shape={shapes.rectangle(16, 16)} group={['enemy']} collidesWith={[]} />
      </transform>
      <GroundDetector />
      <Crate />
      <clickable ref={button} size={[10, 10]} />
      <timer ref={timer.ref} duration={0.1} />
      <rectangle size={() => [width * timer.progress(), 2]} fillColor={[1, 0, 0, 1]} />
      <text text={() => `${health()} ${timer.progress().toFixed(0)}`} style={{ foregroundColor: 'white', fontSize: 8 }} />
    </transform>
  )
}
