import { createGame, GameRoot, PhysicsSystem, SceneRoot, vector2 } from 'fraxel'
import Descent from './scenes/descent'

PhysicsSystem.gravity = vector2(0, 60)

const game = createGame(
  <GameRoot width={240} height={200} defaultScene="descent">
    <SceneRoot name="descent" component={Descent} />
    <SceneRoot name="report" component={() => import('./scenes/report')} />
  </GameRoot>,
  document.getElementById('app')!,
)

game.play()
