import { Input, shapes, useScene, useUpdate } from 'fraxel'
import { Logbook, Retry } from '../mission'

export default function Report() {
  const scene = useScene()
  useUpdate(() => Input.justActionPressed(Retry) && void scene.change('descent'))

  return (
    <transform>
      <geometry shape={shapes.rectangle(240, 200)} fillColor="#001" />
      {Logbook.shared.summary().map((line, row) => (
        <text position={[8, 20 + row * 14]} text={line} fillColor="#fff" fontSize={9} />
      ))}
    </transform>
  )
}
