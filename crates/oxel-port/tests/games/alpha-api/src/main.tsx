// No game, but the API of Fraxel's alpha, used in as many ways as fit.
import { createGame, FontWeight, GameRoot, PhysicsSystem, SceneRoot, TextStyle, Theme, vector2 } from 'fraxel'
import settings from './settings.json'

const root = document.getElementById('app')
if (!root) throw new Error('no root')

const ROWS = ['####', '#..#']
const HEIGHT = ROWS.length * 90

PhysicsSystem.gravity = vector2(0, 400)
console.log(settings.names.join('&'), settings.lives)

const scenes = { all: () => import('./scene').then((module) => module.All) }

const game = createGame(
  <GameRoot
    width={settings.size.width}
    height={HEIGHT}
    defaultScene="all"
    pixelated
    theme={new Theme(new TextStyle('#fff', 8, 'monospace', FontWeight.Bold))}
    testOptions={{ showColliders: false }}
  >
    <SceneRoot name="all" component={scenes.all} />
    <SceneRoot name="empty" component={() => <transform />} />
  </GameRoot>,
  root,
)
game.play()
