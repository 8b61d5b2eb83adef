import { animationFromSheet, bounds, Color, color, easeOutBounce, keyframesFromSheet, kfFromProp, loadBatchAsset } from 'fraxel'
import { getTexture, loadSound, loadTexture, multiKF, region, shapes, TextAlign, tile, tileset, tween, tweenValue } from 'fraxel'
import { useAnimation, useAudio, useCamera, useGeometry, useMount, useSprite, useText, useTimer, useTrigger } from 'fraxel'
import { type ColorLike, type EasingFn, type Shape } from 'fraxel'
import icon from './icon.png?texture'

const art = (name: string) => loadTexture(`/art/${name}.png`)
const [SHEET, BEEP] = await Promise.all([art('sheet'), loadSound('/art/beep.wav')])
const [AGAIN] = await loadBatchAsset('texture', ['/art/sheet.png'])
const TILES = tileset(SHEET, [8, 8], { '#': tile([0, 0]), o: tile([0, 0], { textureId: icon }) })
const SHADES: ColorLike[] = ['#f00', [0, 1, 0], Color.BLUE, color(1, 1, 0, 0.5)]
const smooth: EasingFn = (t) => t * t * (3 - 2 * t)

function area(shape: Shape): number {
  if (shape.type === 'rectangle') return shape.size.x * shape.size.y
  return Math.round(Math.PI * shape.radius * shape.radius)
}

export function Pictures() {
  const [sprite, box, text] = [useSprite(), useGeometry(), useText()]
  const animator = useAnimation()
  const timer = useTimer()
  const audio = useAudio()
  const camera = useCamera()

  useTrigger(animator.onAnimEnd, (name) => console.log('ended', name))
  useTrigger(timer.onTimeout, () => {
    console.log('timeout', timer.duration(), getTexture(SHEET).width, area(box.shape()), area(shapes.circle(2)), shapes.capsule(10, 2, 'horizontal').direction)
    sprite.setFlipX((flipped) => !flipped)
    sprite.setTint(color('#f80'))
    sprite.setSource(region([8, 0], [8, 8]))
    sprite.node.opacity *= 0.5
    box.setFillColor(Color.RED)
    box.setShape(shapes.rectangle(10, 2))
    box.setRotation(box.rotation() + 45)
    box.node.lookAt([0, 0])
    box.hide()
    text.setText(`${sprite.flipX()} ${sprite.node.opacity} ${box.node.visible}`)
    text.setFontSize(9)
    camera.setZoom(camera.zoom().toMultiplied(1))
    camera.shake({ duration: 0.1, strength: 1 })
    audio.setVolume(0.5)
    audio.play()
    animator.play('once')
  })
  useMount(() => {
    tween({ target: box.node, prop: 'strokeWidth', from: 1, to: 3, duration: 0.11, easing: easeOutBounce })
    const rise = tweenValue({ from: 0, to: 1, duration: 0.41, easing: smooth, onComplete: () => console.log('risen') })
    return () => rise.stop()
  })

  return (
    <transform>
      <camera ref={camera} zoom={1} smoothing={0} limit={bounds(0, 0, 640, 360)} />
      <sprite ref={sprite} textureId={AGAIN} source={region(0, 0, 8, 8)} displaySize={16} hueRotate={20} />
      <tilemap position={[0, 100]} tiles={TILES} map={['#o#', ' # ']} />
      <animator
        ref={animator}
        currentAnim="walk"
        animations={() => ({
          walk: animationFromSheet(sprite, SHEET, { columns: 4, duration: 0.4, loop: true }),
          once: {
            fps: 50,
            keyframes: [...keyframesFromSheet(sprite.node, SHEET, 4, 1, [1, 2]), multiKF([kfFromProp(sprite.node, 'flipY', true)])],
          },
        })}
      />
      <geometry ref={box} shape={shapes.rectangle(4, 5)} />
      {SHADES.map((shade, index) => (
        <geometry position={{ x: index * 6, y: 60 }} shape={shapes.circle(2)} fillColor={shade} />
      ))}
      <text ref={text} text="-" textAlign={TextAlign.End} fontFamily="Courier New" />
      <timer ref={timer} duration={0.25} autoPlay />
      <audio ref={audio} soundId={BEEP} />
    </transform>
  )
}
