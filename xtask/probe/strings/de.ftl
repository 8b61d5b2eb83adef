greeting = hallo
