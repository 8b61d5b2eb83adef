import { Input, TextAlign, useAction, useEffect, useScene, useSize } from 'fraxel'
import { scores } from '../rules/food'

const Again = Input.createAction({ key: 'Enter' })

export default function Over() {
  const { x: width } = useSize()
  const scene = useScene()
  const again = useAction(Again)
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length
  const lines = [`Score ${scores[scores.length - 1]}`, `Best ${Math.max(...scores)}`, `Mean ${mean}`]

  useEffect(() => {
    if (again.justPressed()) void scene.change('field')
  })

  return (
    <transform>
      {lines.map((line, index) => (
        <text position={[width / 2, 30 + index * 20]} text={line} textAlign={TextAlign.Center} fillColor="#fff" fontSize={14} />
      ))}
    </transform>
  )
}
