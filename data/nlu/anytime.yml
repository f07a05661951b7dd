version: "3.1"

nlu:
  - intent: greet
    examples: |
      - hi
      - hello
      - hey
      - hi there
      - hello there
      - hey there
      - good morning
      - good evening
      - good afternoon
      - hiya
      - howdy
      - yo
      - hi rather

  - intent: help
    examples: |
      - help
      - help me
      - I need help
      - help please
      - how does this work
      - what can you do
      - what is this
      - who are you
      - what do I do
      - I'm confused
      - instructions
      - how do I use this
      - what can I type
      - where do the ratings come from
      - why are there no new films

  - intent: go_on
    examples: |
      - never mind
      - nevermind
      - go on
      - continue
      - carry on
      - where were we
      - ok
      - okay
      - all right
      - alright
      - yes
      - no
      - sure
      - fine
      - show it again
      - repeat that
      - repeat the question

  - intent: thanks
    examples: |
      - thanks
      - thank you
      - thanks a lot
      - thank you so much
      - cheers
      - thx
      - many thanks
      - great thanks
      - perfect
      - awesome
      - nice
      - cool

  - intent: goodbye
    examples: |
      - bye
      - goodbye
      - bye bye
      - see you
      - see you later
      - good night
      - got to go
      - talk later
      - that's all for today

  - intent: out_of_scope
    examples: |
      - what's the weather like
      - what is the weather in the mountains tomorrow
      - order me a pizza
      - what time is it
      - tell me a joke
      - who won the game last night
      - what is the capital of France
      - how old are you
      - book a flight
      - set an alarm for seven
      - can you do my homework
      - what is two plus two
      - I like turtles
      - my cat is on the keyboard
      - asdf
      - qwerty uiop
      - xyzzy blorp
      - lorem ipsum dolor sit amet
      - translate this into Spanish
      - play some music
      - is it going to rain
      - write me a poem
      - I left my keys at work
      - is that the right time
      - how much does it cost
      - the train is late again
      - who directed that
      - something funny
      - I loved that film with the shark
