import { createGame, GameRoot, SceneRoot } from 'fraxel'
import { CELL, COLUMNS, ROWS } from './rules/grid'

createGame(
  <GameRoot width={COLUMNS * CELL} height={ROWS * CELL} defaultScene="field" pixelated>
    <SceneRoot name="field" component={() => import('./scenes/field')} />
    <SceneRoot name="over" component={() => import('./scenes/over')} />
  </GameRoot>,
  document.querySelector('#app')!,
).play()
