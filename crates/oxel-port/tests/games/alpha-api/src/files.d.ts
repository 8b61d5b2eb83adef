declare module '*?texture' {
  const texture: symbol
  export default texture
}
