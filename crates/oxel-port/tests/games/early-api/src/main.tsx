// No game, but the API of early Fraxel, and each construct that its collision guide shows.
import { createGame, Game, Scene } from 'fraxel/jsx'
import { Range } from './range.js'

createGame(
  <Game width={320} height={180} defaultScene="range" inputOptions={{ preventKeyDefaults: false }}>
    <Scene name="range" component={() => <Range />} />
  </Game>,
  document.querySelector('#root')!,
).play()
