import { PrimaryNode, Signal } from 'tiny-engine'
import { TinyScript } from 'tiny-engine/scripts'

/** Anything that can be shot down. */
export abstract class Hull extends TinyScript<PrimaryNode.Transform> {
  readonly strength: Signal<number>

  constructor(
    readonly name: string,
    protected readonly full: number,
  ) {
    super()
    this.strength = new Signal(full)
  }

  setup() {}

  get share() {
    return this.strength.value / this.full
  }

  /** How much of a blow gets through. */
  protected abstract soak(damage: number): number

  /** Tells whether that was the last hit. */
  hit(damage: number): boolean {
    this.strength.value = Math.max(0, this.strength.value - this.soak(damage))
    console.log(this.name, 'has', `${Math.round(this.share * 100)}%`)
    if (this.strength.value > 0) return false
    this.me.destroy()
    return true
  }
}

export class Scout extends Hull {
  constructor(name: string) {
    super(name, 2)
  }

  protected soak(damage: number) {
    return damage
  }
}

export class Barge extends Hull {
  #shields = 1

  constructor(name: string) {
    super(name, 3)
  }

  protected soak(damage: number) {
    return this.#shields-- > 0 ? damage / 4 : damage
  }
}
