import { createGame, Game, Scene } from 'tiny-engine/jsx'

const game = createGame(
  <Game width={160} height={120} defaultScene='sky'>
    <Scene name='sky' component={() => import('./sky.js')} />
  </Game>,
  document.querySelector('#root')!,
)

game.play()
