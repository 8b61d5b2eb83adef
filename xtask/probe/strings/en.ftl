greeting = hello
