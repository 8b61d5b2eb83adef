interface Named {
  name: string
  speak(): string
}

/** Anything that can be hurt. */
abstract class Animal implements Named {
  static count = 0
  protected hp = 10
  #secret = 'hidden'
  friend?: Animal

  constructor(public readonly name: string) {
    Animal.count++
  }

  abstract speak(): string

  get isAlive() {
    return this.hp > 0
  }

  set health(value: number) {
    this.hp = Math.max(0, value)
  }

  hurt(amount: number) {
    this.health = this.hp - amount
  }

  greeter = () => `${this.speak()} ${this.#secret}`
}

class Dog extends Animal {
  tricks: string[] = []

  speak() {
    return 'woof'
  }

  static puppy() {
    return new Dog('pup')
  }
}

class Turtle extends Animal {
  constructor(private shell = 3) {
    super('turtle')
  }

  speak() {
    return '...'
  }

  override hurt(amount: number) {
    super.hurt(amount - this.shell)
  }
}

const introduce = (named: Named) => `${named.name} says ${named.speak()}`

export function classes() {
  const dog = Dog.puppy()
  const animals: Animal[] = [dog, new Turtle()]
  dog.friend = animals[1]
  for (const animal of animals) {
    animal.hurt(11)
    if (animal instanceof Dog) animal.tricks.push('sit')
    console.log(introduce(animal), animal.isAlive, animal.greeter(), animal.friend?.name ?? 'alone')
  }
  console.log(Animal.count, dog.tricks.length, animals.indexOf(dog), animals.filter((it) => it instanceof Turtle).length)
}
