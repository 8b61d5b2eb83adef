import { createGame, Game, Scene } from 'fraxel/jsx'

createGame(
  <Game width={200} height={150} defaultScene="table">
    <Scene name="table" component={async () => (await import('./table/index.js')).TableScene} />
  </Game>,
  document.querySelector('#root')!,
).play()
